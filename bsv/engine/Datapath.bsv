// The register file and its paths to and from the field unit.
//
// Two read ports and one write port serve any number of lanes, which start a cycle apart. The
// file is block RAM, whose read is slow, so operands get a register of their own. Forwarding hides
// both: a result can be an operand in the cycle after it arrives.
package Datapath;

import ConfigReg :: *;
import FieldUnit :: *;
import Isa :: *;
import Ram :: *;
import Sequencer :: *;

export Datapath(..), mkDatapath, matchLatency, readLatency;

// A flag that word t sets can choose a register in word t + matchLatency + 1.
Integer matchLatency = 2;
// Cycles from `read` to `data`.
Integer readLatency = 2;

// The host's side. It is for use while the sequencer is not active.
(* always_ready *)
interface Datapath#(type element);
   // Stores the next cycle's `value`.
   method Action write(Register at);
   // It shares the results' bus, so it must be all zeros while a program runs.
   method Action value(element data);
   method Action read(Register at);
   method element data;
   // The program and the field unit disagree on whether a result arrives in this cycle.
   method Bool slipped;
endinterface

// A result arrives, is written to the file a cycle later, and can be read from it a cycle after that.
typedef enum {Stored, Arriving, Storing, JustStored} Origin deriving (Bits, Eq);

(* always_ready *)
interface ReadPort#(numeric type width);
   method Action write(Register at, Bit#(width) value);
   method Action aim(Register at, Origin origin);
   method Action forward(Bit#(width) arriving, Bit#(width) storing, Bit#(width) justStored);
   method Bit#(width) operand;
endinterface

// One copy of the file, with its forwarding and its operand register.
module mkReadPort(ReadPort#(width));
   Ram#(Register, Bit#(width)) file <- mkRam;
   Reg#(Origin) from <- mkConfigRegU;
   Reg#(Bit#(width)) held <- mkConfigRegU;

   method write = file.write;

   method Action aim(Register at, Origin origin);
      file.read(at);
      from <= origin;
   endmethod

   method Action forward(Bit#(width) arriving, Bit#(width) storing, Bit#(width) justStored);
      held <= case (from)
         Stored: file.data;
         Arriving: arriving;
         Storing: storing;
         JustStored: justStored;
      endcase;
   endmethod

   method operand = held;
endmodule

module mkDatapath#(Sequencer sequencer, FieldUnit#(element) unit)(Datapath#(element))
   provisos (Bits#(element, width));

   ReadPort#(width) portA <- mkReadPort;
   ReadPort#(width) portB <- mkReadPort;
   Reg#(Bit#(width)) storing <- mkConfigRegU;
   Reg#(Bit#(width)) justStored <- mkConfigRegU;

   // The step whose operands are being read and whose result is arriving,
   Reg#(Bool) writing <- mkConfigReg(False);
   Reg#(Bool) fromHost <- mkConfigReg(False);
   Reg#(Register) destination <- mkConfigRegU;
   Reg#(FieldOp) readOp <- mkConfigReg(Nop);
   Reg#(Lane) readLane <- mkConfigRegU;
   // and the one before it, which is being issued while its result is stored.
   Reg#(Bool) stores <- mkConfigReg(False);
   Reg#(Register) storedAt <- mkConfigRegU;
   Reg#(FieldOp) op <- mkConfigReg(Nop);
   Reg#(Lane) lane <- mkConfigRegU;
   Reg#(Bool) slip <- mkConfigReg(False);

   RWire#(Register) hostWrite <- mkRWire;
   RWire#(Register) hostRead <- mkRWire;
   Wire#(element) hostValue <- mkBypassWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule address;
      let step = sequencer.step;
      function Origin origin(Register r) =
         step.write && step.destination == r ? Arriving
         : writing && destination == r ? Storing
         : stores && storedAt == r ? JustStored : Stored;
      let a = fromMaybe(step.a, hostRead.wget);
      portA.aim(a, origin(a));
      portB.aim(step.b, origin(step.b));
      writing <= step.write || isValid(hostWrite.wget);
      fromHost <= isValid(hostWrite.wget);
      destination <= fromMaybe(step.destination, hostWrite.wget);
      readOp <= step.op;
      readLane <= step.lane;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule store;
      let arriving = pack(unit.result) | pack(hostValue);
      portA.forward(arriving, storing, justStored);
      portB.forward(arriving, storing, justStored);
      if (stores) begin
         portA.write(storedAt, storing);
         portB.write(storedAt, storing);
      end
      storing <= arriving;
      justStored <= storing;
      stores <= writing;
      storedAt <= destination;
      slip <= unit.done != (writing && !fromHost);
      op <= readOp;
      lane <= readLane;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule issue;
      let a = portA.operand;
      let b = portB.operand;
      unit.issue(op, lane, unpack(a), unpack(b));
      if (op == Match) sequencer.setFlag(truncate(lane), a == 0 || a == b);
   endrule

   method write = hostWrite.wset;
   method value = hostValue._write;
   method read = hostRead.wset;
   method element data = unpack(portA.operand);
   method Bool slipped = slip;
endmodule

endpackage
