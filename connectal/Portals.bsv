// The portal interfaces, from which Connectal generates its proxies and wrappers.
//
// They carry the words of docs/link.md one at a time, so they are the same for every width. A word
// names the session of its bridge: whatever a dead bridge left in the portals is told apart by it.
package Portals;

interface CurveBenchRequest;
   // Resets the cluster and starts a session.
   method Action open(Bit#(32) session);
   method Action put(Bit#(32) session, Bit#(32) word);
endinterface

interface CurveBenchIndication;
   // The cluster takes this session's words from now on.
   method Action opened(Bit#(32) session);
   method Action take(Bit#(32) session, Bit#(32) word);
endinterface

endpackage
