/* The started links of a live plant. It belongs to the control thread. */
#pragma once

#include "engine/links/fb-link-port.h"
#include "engine/links/fb-link-status.h"
#include "engine/runtime/fb-runtime-outside.h"

typedef struct FbLinkHub FbLinkHub;

typedef struct
{
  /* Writes and journals. */
  void (*write) (FbInput *inputs, guint n_inputs, gpointer user_data);
  void (*obey) (FbId link, const FbLinkControl *control, gpointer user_data);
  void (*log) (FbId link, gboolean is_trouble, const char *text, gpointer user_data);
  gpointer user_data;
} FbLinkHubHooks;

/* What the links need to know of the plant. */
typedef struct
{
  gboolean running, is_replaying;
  gboolean is_advancing; /* so no control is sent or obeyed */
  guint branch;
} FbLinkScene;

/* @bell is posted, from any thread, when it should be tended. */
FbLinkHub *fb_link_hub_new (const FbModel *model, FbRuntime *runtime, sem_t *bell,
                            const FbLinkHubHooks *hooks);
void fb_link_hub_free (FbLinkHub *self);

/* These return FALSE if it was so already. A link begins when the hub is next tended. */
gboolean fb_link_hub_start (FbLinkHub *self, FbId id);
gboolean fb_link_hub_stop (FbLinkHub *self, FbId link);

/* An edit may have changed a link, or what one of its tags means. */
void fb_link_hub_note_edit (FbLinkHub *self);

gboolean fb_link_hub_is_idle (const FbLinkHub *self);

/* Follows the model and @scene, writes what has come in, and judges the peers. Returns when it is next due,
 * on the monotonic clock, or FB_NEVER. */
gint64 fb_link_hub_tend (FbLinkHub *self, const FbLinkScene *scene);

gboolean fb_link_hub_send (FbLinkHub *self, FbId link, const FbLinkControl *control, GError **error);

/* Returns: (transfer full). */
FbLinkStatus *fb_link_hub_describe (FbLinkHub *self, FbId link);

/* Whether the named variable @id comes from a peer that is silent. */
gboolean fb_link_hub_is_stale (const FbLinkHub *self, FbId id);

/* It rises when a phase, or what is stale, has changed. */
guint fb_link_hub_count_changes (const FbLinkHub *self);

/* Calls @func for each link that has failed, and each peer that is silent. */
typedef void (*FbTroubleFunc) (FbId link, const char *text, gpointer user_data);
void fb_link_hub_list_troubles (FbLinkHub *self, FbTroubleFunc func, gpointer user_data);
