// The messages between the host and a cluster: see docs/link.md.
// host/curvebench/device/protocol.py is the other end.
//
// A message is a header word, a tag word and `length` more words. Each request gets exactly one
// response, with the request's kind and tag.
package Protocol;

import ClientServer :: *;

export Word, Length, protocolVersion, Kind(..), Error(..), RequestHeader(..), ResponseHeader(..),
   JobShape(..), EngineStatus(..), Engine(..);

typedef Bit#(32) Word;
typedef UInt#(12) Length;

Word protocolVersion = 1;

typedef enum {
   // For the cluster.
   Hello = 0,
   Counters = 1,
   // For the first free engine of those that the header names.
   Describe = 8,
   Reset = 9,
   Program = 10,
   Registers = 11,
   Tables = 12,
   Job = 13
} Kind deriving (Bits, Eq, FShow);

typedef enum {
   Ok,
   UnknownKind,
   UnknownEngine,
   Malformed,
   Timeout,
   Slipped // A result did not arrive in the cycle in which the program expected it.
} Error deriving (Bits, Eq, FShow);

typedef struct {
   Kind kind;
   Length length;
   Bit#(16) engines;
} RequestHeader deriving (Bits, FShow);

typedef struct {
   Kind kind;
   Length length;
   Bit#(5) unused;
   Error error;
   Bit#(8) engine;
} ResponseHeader deriving (Bits, FShow);

// A job's inputs go to registers 0 and up, and its outputs come from registers 8 and up.
typedef struct {
   UInt#(3) outputs;
   UInt#(3) inputs;
} JobShape deriving (Bits, FShow);

typedef struct {
   Bool free;     // It holds no message.
   Bool busy;     // It is running a program.
   Bool replying; // A response word is waiting.
} EngineStatus deriving (Bits, FShow);

interface Engine;
   interface Server#(Word, Word) link;
   (* always_ready *)
   method EngineStatus status;
endinterface

endpackage
