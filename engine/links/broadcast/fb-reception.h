/* What a listener knows, from datagrams that may be lost, repeated or out of order. One thread. */
#pragma once

#include "engine/links/broadcast/fb-datagram.h"

/* IDs beyond this many are passed over, which bounds what a sender can make a listener keep. */
#define FB_RECEPTION_MAX_IDS (1 << 20)

typedef struct _FbReception FbReception;

typedef enum
{
  FB_ARRIVAL_TAKEN,
  FB_ARRIVAL_RUBBISH,
  FB_ARRIVAL_OTHER_SENDER,
} FbArrival;

typedef struct
{
  FbDatagramHead newest;
  guint n_known; /* IDs that the present sender has given */
  guint64 n_taken, n_lost, n_rubbish;
} FbReceptionState;

/* Gets an entry, unless a later datagram has given that ID. @is_news if its value is the first, or differs.
 */
typedef void (*FbReceptionFunc) (const FbDatagramHead *head, FbDatagramEntry entry, gboolean is_news,
                                 gpointer user_data);

FbReception *fb_reception_new (FbReceptionFunc func, gpointer user_data);
void fb_reception_free (FbReception *self);

/* A new sender takes over at once. The one before it is ignored until the new one has been silent for a
 * second, by the clock that gives @now_us. */
FbArrival fb_reception_take (FbReception *self, const guint8 *bytes, gsize size, gint64 now_us);

const FbReceptionState *fb_reception_get_state (const FbReception *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbReception, fb_reception_free)
