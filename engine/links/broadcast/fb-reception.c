#include "engine/links/broadcast/fb-reception.h"

#define HANDOVER_US G_TIME_SPAN_SECOND
#define WINDOW 64

typedef struct
{
  guint32 id; /* first, since it is the key */
  guint32 bits;
  gint64 place;
} Known;

struct _FbReception
{
  FbReceptionFunc func;
  gpointer user_data;
  FbReceptionState state;
  GHashTable *known;
  gboolean has_former;
  guint32 former_sender;
  gint64 heard_us;

  /* A place is a sequence number that starts from 0 and does not wrap. */
  gint64 newest_place;
  guint64 arrived; /* bit N is for the place N before the newest */
};

FbReception *
fb_reception_new (FbReceptionFunc func, gpointer user_data)
{
  FbReception *self = g_new0 (FbReception, 1);

  self->func = func;
  self->user_data = user_data;
  self->known = g_hash_table_new_full (g_int_hash, g_int_equal, g_free, NULL);
  return self;
}

void
fb_reception_free (FbReception *self)
{
  g_hash_table_unref (self->known);
  g_free (self);
}

static void
follow_sender (FbReception *self, const FbDatagramHead *head)
{
  self->has_former = self->state.n_taken > 0;
  self->former_sender = self->state.newest.sender;
  self->state.newest = *head;
  self->newest_place = 0;
  self->arrived = G_MAXUINT64;
  g_hash_table_remove_all (self->known);
}

/* Returns the datagram's place. */
static gint64
count_losses (FbReception *self, const FbDatagramHead *head)
{
  gint64 ahead = (gint32) (head->sequence - self->state.newest.sequence);
  gint64 place = self->newest_place + ahead;

  if (ahead > 0)
    {
      self->state.n_lost += ahead - 1;
      self->state.newest = *head;
      self->newest_place = place;
      self->arrived = (ahead < WINDOW ? self->arrived << ahead : 0) | 1;
    }
  else if (-ahead < WINDOW && (self->arrived >> -ahead & 1) == 0)
    {
      self->state.n_lost--;
      self->arrived |= G_GUINT64_CONSTANT (1) << -ahead;
    }
  return place;
}

static void
take_entry (FbReception *self, const FbDatagramHead *head, FbDatagramEntry entry, gint64 place)
{
  Known *known = g_hash_table_lookup (self->known, &entry.id);
  gboolean is_news = known == NULL || known->bits != entry.bits;

  if (known != NULL ? place <= known->place : g_hash_table_size (self->known) >= FB_RECEPTION_MAX_IDS)
    return;
  if (known == NULL)
    {
      known = g_new (Known, 1);
      known->id = entry.id;
      g_hash_table_add (self->known, known);
    }
  known->bits = entry.bits;
  known->place = place;
  self->func (head, entry, is_news, self->user_data);
}

FbArrival
fb_reception_take (FbReception *self, const guint8 *bytes, gsize size, gint64 now_us)
{
  FbDatagramHead head;
  gint64 place;

  if (!fb_datagram_read_head (bytes, size, &head))
    {
      self->state.n_rubbish++;
      return FB_ARRIVAL_RUBBISH;
    }
  if (self->has_former && head.sender == self->former_sender && now_us - self->heard_us < HANDOVER_US)
    return FB_ARRIVAL_OTHER_SENDER;
  if (self->state.n_taken == 0 || head.sender != self->state.newest.sender)
    follow_sender (self, &head);

  place = count_losses (self, &head);
  for (guint i = 0; i < head.n_entries; i++)
    take_entry (self, &head, fb_datagram_read_entry (bytes, i), place);
  self->heard_us = now_us;
  self->state.n_taken++;
  self->state.n_known = g_hash_table_size (self->known);
  return FB_ARRIVAL_TAKEN;
}

const FbReceptionState *
fb_reception_get_state (const FbReception *self)
{
  return &self->state;
}
