// The portal interfaces, from which Connectal generates its proxies and wrappers.
//
// They carry the words of docs/link.md in blocks, of which the first `count` words are meant, so they are
// the same for every width. A block names the session of its bridge: whatever a dead bridge left in the
// portals is told apart by it.
package Portals;

import Vector :: *;

interface CurveBenchRequest;
   // Resets the cluster and starts a session.
   method Action open(Bit#(24) session);
   method Action put(Bit#(24) session, Bit#(8) count, Vector#(16, Bit#(32)) words);
endinterface

interface CurveBenchIndication;
   // The cluster takes this session's words from now on.
   method Action opened(Bit#(24) session);
   method Action take(Bit#(24) session, Bit#(8) count, Vector#(16, Bit#(32)) words);
endinterface

endpackage
