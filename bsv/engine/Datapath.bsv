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

export Datapath(..), mkDatapath, matchLatency;

// A flag that word t sets can choose a register in word t + matchLatency + 1.
Integer matchLatency = 2;

// The host's side. It is for use while the sequencer is not active.
(* always_ready *)
interface Datapath#(type element);
   // Stores the next cycle's `value`.
   method Action write(Register at);
   // It shares the results' bus, so it must be all zeros while a program runs.
   method Action value(element data);
   method Action read(Register at);
   // Two cycles after `read`.
   method element data;
   // The program and the field unit disagree on whether a result arrives in this cycle.
   method Bool slipped;
endinterface

typedef enum {Stored, Arriving, JustStored} Origin deriving (Bits, Eq);

(* always_ready *)
interface ReadPort#(numeric type width);
   method Action aim(Register at, Origin origin);
   method Action tick(Maybe#(Register) written, Bit#(width) arriving, Bit#(width) justStored);
   method Bit#(width) operand;
endinterface

// One copy of the file, with its forwarding and its operand register.
module mkReadPort(ReadPort#(width));
   Ram#(Register, Bit#(width)) file <- mkRam;
   Reg#(Origin) from <- mkConfigRegU;
   Reg#(Bit#(width)) held <- mkConfigRegU;

   method Action aim(Register at, Origin origin);
      file.read(at);
      from <= origin;
   endmethod

   method Action tick(Maybe#(Register) written, Bit#(width) arriving, Bit#(width) justStored);
      if (written matches tagged Valid .at) file.write(at, arriving);
      held <= from == Arriving ? arriving : from == JustStored ? justStored : file.data;
   endmethod

   method operand = held;
endmodule

module mkDatapath#(Stepper stepper, FieldUnit#(element) unit)(Datapath#(element))
   provisos (Bits#(element, width));

   ReadPort#(width) portA <- mkReadPort;
   ReadPort#(width) portB <- mkReadPort;
   Reg#(Bit#(width)) justStored <- mkConfigRegU;

   // The step whose operands are being read and whose write is being made,
   Reg#(Bool) writing <- mkConfigReg(False);
   Reg#(Bool) fromHost <- mkConfigReg(False);
   Reg#(Register) destination <- mkConfigRegU;
   Reg#(FieldOp) readOp <- mkConfigReg(Nop);
   Reg#(Lane) readLane <- mkConfigRegU;
   // and the one before it, which is being issued.
   Reg#(FieldOp) op <- mkConfigReg(Nop);
   Reg#(Lane) lane <- mkConfigRegU;
   Reg#(Bool) slip <- mkConfigReg(False);

   RWire#(Register) hostWrite <- mkRWire;
   RWire#(Register) hostRead <- mkRWire;
   Wire#(element) hostValue <- mkBypassWire;

   (* fire_when_enabled, no_implicit_conditions *)
   rule address;
      let step = stepper.step;
      function Origin origin(Register r) =
         step.write && step.destination == r ? Arriving : writing && destination == r ? JustStored : Stored;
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
      let written = writing ? tagged Valid destination : tagged Invalid;
      portA.tick(written, arriving, justStored);
      portB.tick(written, arriving, justStored);
      justStored <= arriving;
      slip <= unit.done != (writing && !fromHost);
      op <= readOp;
      lane <= readLane;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule issue;
      let a = portA.operand;
      let b = portB.operand;
      unit.issue(op, lane, unpack(a), unpack(b));
      if (op == Match) stepper.setFlag(truncate(lane), a == 0 || a == b);
   endrule

   method write = hostWrite.wset;
   method value = hostValue._write;
   method read = hostRead.wset;
   method element data = unpack(portA.operand);
   method Bool slipped = slip;
endmodule

endpackage
