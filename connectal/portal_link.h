// The C driver's link and port over Connectal's portals.

#ifndef CURVEBENCH_PORTAL_LINK_H
#define CURVEBENCH_PORTAL_LINK_H

#include "curvebench.h"

#ifdef __cplusplus
extern "C" {
#endif

// Resets the cluster, and returns the link for cb_open. A word that takes over `seconds` to come fails it.
// The first call starts Connectal, which ends the process if there is no hardware.
cb_link cb_portal_link(unsigned seconds);
// The same, for cb_open_port.
cb_port cb_portal_port(unsigned seconds);
// The bus accesses that the blocks so far take on a board.
uint64_t cb_portal_accesses(void);

#ifdef __cplusplus
}
#endif

#endif
