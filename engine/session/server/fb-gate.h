/* Says who may come in. It belongs to one thread at a time. */
#pragma once

#include "engine/store/fb-user.h"

#include <libsoup/soup.h>

#define FB_GATE_FREE_FAILURES 5 /* from one address, before its failures are slowed down */

typedef struct FbGate FbGate;

typedef struct
{
  guint status;
  const char *reason;
  guint delay_ms;
} FbDenial;

/* It goes by the users of the project at @path. */
FbGate *fb_gate_new (const char *path, gboolean has_tls, guint slow_down_ms, GError **error);
void fb_gate_free (FbGate *self);

/* Returns: (transfer full): the user who sent @headers from @address, or NULL with @denial filled in. */
FbUser *fb_gate_admit (FbGate *self, SoupMessageHeaders *headers, GInetAddress *address, FbDenial *denial);

/* Looks at the project's file, and says whether the users have changed since the last call. */
gboolean fb_gate_poll (FbGate *self);

/* Whether @user, who was admitted, was still a user at the last look. */
gboolean fb_gate_knows (FbGate *self, const FbUser *user);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbGate, fb_gate_free)
