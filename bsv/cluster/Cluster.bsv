// Engines, alike or not, behind one request stream and one response stream.
package Cluster;

import ClientServer :: *;
import Connectable :: *;
import List :: *;
import Protocol :: *;
import Router :: *;
import Vector :: *;

export Cluster(..), mkCluster;

module mkCluster#(Router#(n) router, List#(Engine) engines)(Cluster);
   for (Integer i = 0; i < valueOf(n); i = i + 1) begin
      mkConnection(router.ports[i].link, engines[i].link);
      mkConnection(engines[i].status, router.ports[i].watch);
      mkConnection(router.ports[i].abort, engines[i].abort);
   end
   return router.host;
endmodule

endpackage
