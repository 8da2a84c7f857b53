/* The table of kinds. */
#include "engine/links/fb-link-kind.h"

#define MAX_KINDS 16

/* clang-format off */
#define KINDS(X) \
  X (fb_modbus_server_kind) \
  X (fb_modbus_client_kind) \
  X (fb_broadcast_kind) \
  X (fb_listen_kind) \
  \
  X (fb_rfm_manager_kind) \
  X (fb_rfm_node_kind)

#define DECLARE(kind) extern const FbLinkKind kind;
#define LIST(kind) &(kind),

KINDS (DECLARE)
static const FbLinkKind *kinds[MAX_KINDS + 1] = { KINDS (LIST) NULL };
/* clang-format on */

const FbLinkKind *const *
fb_link_kinds_list (void)
{
  return kinds;
}

void
fb_link_kinds_add (const FbLinkKind *kind)
{
  guint n = 0;

  while (kinds[n] != NULL)
    n++;
  g_return_if_fail (n < MAX_KINDS);
  kinds[n] = kind;
}
