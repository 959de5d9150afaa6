// The registers of registers.rdl, between an AXI4-Lite bus and any cluster's two streams.
//
// No access waits for the cluster: one that cannot be served is refused. So the bus cannot hang, and
// a reset of the cluster does not touch it. A word that has passed is wiped from every queue.
package Axi;

import AxiLite :: *;
import ConfigReg :: *;
import Handshake :: *;
import Protocol :: *;
import Queue :: *;
import RingBuffer :: *;

export AxiLite :: *, Core(..), Axi(..), mkAxi;

// The far side of each port of a cluster, under that port's name.
(* always_ready, always_enabled *)
interface Core;
   (* result = "RST_N" *)
   method Bool released;
   (* result = "link_request_put" *)
   method Word request;
   (* result = "EN_link_request_put" *)
   method Bool puts;
   (* result = "EN_link_response_get" *)
   method Bool gets;
   (* prefix = "" *)
   method Action sense(
      (* port = "RDY_link_request_put" *) Bool canPut,
      (* port = "RDY_link_response_get" *) Bool canGet,
      (* port = "link_response_get" *) Word response,
      Bool idle,
      Bool busy);
endinterface

interface Axi;
   (* prefix = "s_axi" *)
   interface AxiLite bus;
   (* always_ready *)
   method Bool irq;
   interface Core core;
endinterface

// In the order of their addresses.
typedef enum {Id, Status, Control, IrqEnable, Request, Response, Unmapped} Place deriving (Bits, Eq);

// As STATUS and IRQ_ENABLE both have them. Only STATUS has bits between.
typedef struct {
   Bool responseSettled;
   Bool requestEmpty;
   Bit#(3) between;
   Bool refused;
   Bool responseReady;
   Bool requestReady;
} Events deriving (Bits);

Word identity = 'h43424102;

function Place decode(Offset at) = at[11:2] < extend(pack(Unmapped)) ? unpack(at[4:2]) : Unmapped;

module mkAxi(Axi);
   Subordinate#(Place) port <- mkSubordinate(decode);
   // A register stands between each ring and the cluster.
   Ring written <- mkRing;
   Outlet#(Word) requests <- mkOutlet;
   Inlet#(Word) responses <- mkInlet;
   Ring unread <- mkRing;

   // A one for each cycle of reset that is left. The cluster's own has a register that feeds nothing else.
   Reg#(Bit#(8)) hold <- mkConfigReg('1);
   Reg#(Bool) running <- mkConfigReg(False);
   Reg#(Bool) refused <- mkConfigReg(False);
   Reg#(Events) enabled <- mkConfigReg(unpack(0));
   Reg#(Bool) interrupting <- mkConfigReg(False);
   Reg#(Bool) quiet <- mkConfigReg(False);
   Reg#(Bool) working <- mkConfigReg(False);
   Reg#(UInt#(5)) silence <- mkConfigReg(0); // Cycles since a response word came.

   PulseWire restarting <- mkPulseWire;
   PulseWire refusing <- mkPulseWireOR;
   PulseWire putting <- mkPulseWire;
   PulseWire getting <- mkPulseWire;

   Bool resetting = lsb(hold) == 1;
   Count room = resetting ? 0 : written.room;
   Count words = resetting ? 0 : unread.words;
   let events = Events {
      responseSettled: words == capacity || (words != 0 && silence == maxBound),
      requestEmpty: room == capacity,
      between: 0,
      refused: refused,
      responseReady: words != 0,
      requestReady: room != 0};
   function Bit#(8) asByte(Count count) = extend(pack(count));
   Bit#(8) flags = pack(events) | {2'b0, pack(resetting), pack(working), pack(quiet), 3'b0};

   rule write;
      let data = port.written.data;
      function Bool to(Place place) = port.written.whole && port.writeAt == place;
      let sends = to(Request) && events.requestReady;
      let refuses = !(sends || to(Control) || to(IrqEnable));
      if (sends) written.enq(data);
      if (to(Control) && lsb(data) == 1) restarting.send;
      if (to(IrqEnable)) begin
         Events wanted = unpack(truncate(data));
         wanted.between = 0;
         enabled <= wanted;
      end
      if (refuses) refusing.send;
      port.answerWrite(refuses);
   endrule

   rule read;
      let receives = port.readAt == Response && events.responseReady;
      Maybe#(Word) data = case (port.readAt)
         Id: tagged Valid identity;
         Status: tagged Valid extend({asByte(words), asByte(room), flags});
         IrqEnable: tagged Valid extend(pack(enabled));
         default: (receives ? tagged Valid unread.first : tagged Invalid);
      endcase;
      if (receives) unread.deq;
      if (!isValid(data)) refusing.send;
      port.answerRead(!isValid(data), fromMaybe(0, data));
   endrule

   rule send (written.words != 0);
      requests.queue.enq(written.first);
      written.deq;
   endrule

   rule receive (unread.room != 0);
      unread.enq(responses.queue.first);
      responses.queue.deq;
   endrule

   (* fire_when_enabled, no_implicit_conditions *)
   rule step;
      hold <= restarting ? '1 : hold >> 1;
      running <= hold[1] == 0;
      refused <= refusing || (refused && !restarting);
      silence <= responses.queue.notEmpty ? 0 : boundedPlus(silence, 1);
      interrupting <= (pack(events) & pack(enabled)) != 0;
      if (resetting) begin
         written.clear;
         requests.queue.clear;
         responses.queue.clear;
         unread.clear;
      end
   endrule

   interface bus = port.pins;
   method irq = interrupting;

   interface Core core;
      method released = running;
      method request = requests.shown;
      method puts = putting && requests.queue.notEmpty;
      method gets = getting && responses.queue.notFull;
      method Action sense(Bool canPut, Bool canGet, Word response, Bool idle, Bool busy);
         if (canPut && !resetting) putting.send;
         if (canGet && !resetting) getting.send;
         requests.take(canPut);
         responses.offer(canGet, response);
         let queued = requests.queue.notEmpty || responses.queue.notEmpty;
         quiet <= idle && !resetting && !queued && written.words == 0 && unread.words == 0;
         working <= busy && !resetting;
      endmethod
   endinterface
endmodule

endpackage
