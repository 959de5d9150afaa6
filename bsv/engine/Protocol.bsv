// The messages between the host and a cluster: see docs/link.md.
//
// A message is a header word, a word with its tag and the check of both, and `length` more words,
// the last of them a CRC. Each request gets exactly one response, with the request's kind and tag.
package Protocol;

import BuildList :: *;
import ClientServer :: *;
import Isa :: *;

export Word, Length, Tag, Count, Limit, leastLimit, protocolVersion, Kind(..), Error(..), RequestHeader(..),
   ResponseHeader(..), ProgramHead(..), JobHead(..), headTurns, headConstant, tagWord, crcStart, crcTaps, crcStep,
   EngineStatus(..), Engine(..);

typedef Bit#(32) Word;
typedef UInt#(12) Length;
typedef Bit#(16) Tag;

Word protocolVersion = 3;

typedef enum {
   // For the cluster.
   Hello = 0,
   Counters = 1,
   // For the first free engine of those that the header names.
   Describe = 8,
   Reset = 9,
   Program = 10,
   Registers = 11,
   Job = 13,
   WideJob = 14 // Its program writes the registers of two contexts.
} Kind deriving (Bits, Eq, FShow);

typedef enum {
   Ok,
   UnknownKind,
   UnknownEngine,
   Malformed,
   Timeout,
   Slipped,     // A result did not arrive in the cycle in which the program expected it.
   Damaged,     // The request failed its check.
   NotLoaded,   // The engine holds no program that it trusts.
   WrongDigits, // The program consumed more or fewer digits than the job brought.
   CheckFailed  // An instruction's parity was wrong, or a flag on which the program insists was clear.
} Error deriving (Bits, Eq, FShow);

typedef struct {
   Kind kind;
   Length length;
   Bit#(16) engines;
} RequestHeader deriving (Bits, FShow);

typedef struct {
   Kind kind;
   Length length;
   Bit#(4) unused;
   Error error;
   Bit#(8) engine;
} ResponseHeader deriving (Bits, FShow);

// The first word of a Program.
typedef struct {
   Bit#(11) unused;
   Destination lastSecret; // The registers up to this one are wiped after each job, of whichever program.
   Address address;
} ProgramHead deriving (Bits, FShow);

typedef Bit#(5) Count;
// A job is given up after 2^(leastLimit + limit) cycles.
typedef Bit#(4) Limit;
Integer leastLimit = 12;

// The first word of a Job.
typedef struct {
   Bit#(6) unused;
   Limit limit;
   Count outputs;
   Count inputs;
   Address address; // Of its program's first word.
} JobHead deriving (Bits, FShow);

List#(Integer) headTurns = lst(1, 3, 5);
Tag headConstant = 'hc3a5;

// A message's second word. Any one or two wrong bits of the first two words break it.
function Word tagWord(Word header, Tag tag);
   function Tag spread(Tag x, Integer i) = x ^ (x << headTurns[i] | x >> (16 - headTurns[i]));
   return {spread(header[31:16], 0) ^ spread(header[15:0], 1) ^ spread(tag, 2) ^ headConstant, tag};
endfunction

List#(Integer) crcTaps = lst(7, 3, 2);
Word crcStart = '1;

// (crc + word) * x^32 modulo x^32 + x^7 + x^3 + x^2 + 1. So sparse a polynomial takes a third of the
// LUTs of Ethernet's. A message that ends in its own CRC leaves zero.
function Word crcStep(Word crc, Word word);
   function Bit#(40) reduced(Bit#(40) x) = x << crcTaps[0] ^ x << crcTaps[1] ^ x << crcTaps[2] ^ x;
   let once = reduced(extend(crc ^ word));
   return truncate(once ^ reduced(once >> 32));
endfunction

typedef struct {
   Bool free;      // It can take a job now.
   Bool idle;      // It holds no message and no job.
   Bool busy;      // It is running a program.
   Bool replying;  // From a response's first word until its last has left.
   Bool expecting; // It is within a request, and has no word of it left.
   Bool derailed;  // Its state is illegal.
} EngineStatus deriving (Bits, FShow);

// It checks a request's CRC. Its response has a bare tag and no CRC: the router seals it.
interface Engine;
   interface Server#(Word, Word) link;
   (* always_ready *)
   method EngineStatus status;
   // It drops every message and job, and wipes itself as at power-up.
   (* always_ready, always_enabled *)
   method Action abort(Bool now);
endinterface

endpackage
