/* A visit has a seat at one of the site's plants. To move, it gives that seat up, waits for the answers that
 * it is still owed there, and only then takes the next. Requests are held meanwhile. */
#include "engine/session/fb-ask-users.h"
#include "engine/session/fb-engine-class.h"
#include "engine/session/fb-permits.h"
#include "engine/session/fb-site-private.h"

#include <glib/gi18n-lib.h>

/* A plant serves requests in order. So more than these are held, and others need not wait behind a flood. */
#define MAX_AT_SEAT 16

struct FbVisit
{
  FbSite *site;
  FbUser *user;
  FbMessageFunc func;
  gpointer user_data;
  gboolean is_stalled;

  FbGuest *guest;
  GSource *summons;
  FbSeat *seat;       /* NULL while it moves */
  FbOutbox *outbox;   /* the seat's */
  FbOutbox *replies;  /* for what the site answers */
  FbSeat *home;       /* NULL until it has asked for the users from a crew's plant, which has none */
  FbOutbox *all_over; /* NULL unless a close waits for the class to end, which is told here */

  GQueue held;                /* of FbRequest */
  guint n_urgent;             /* the first of those, which end with one that stops an `advance` */
  GHashTable *cancellables;   /* by serial; each is cancelled when it leaves */
  guint n_at_seat, n_at_site; /* answers that are owed */
};

static void on_message (FbMessage *message, gpointer data);

/* ---- Moving ---- */

static void
pass_on (FbVisit *self)
{
  while (self->seat != NULL && self->all_over == NULL && self->held.length > 0 &&
         (self->n_at_seat < MAX_AT_SEAT || self->n_urgent > 0))
    {
      FbRequest *request = g_queue_pop_head (&self->held);

      self->n_urgent -= self->n_urgent > 0;
      self->n_at_seat += fb_request_is_answered (request);
      fb_seat_ask (self->seat, request);
    }
}

static void
sit_if_free (FbVisit *self)
{
  if (self->seat != NULL || self->n_at_seat > 0)
    return;
  g_clear_pointer (&self->outbox, fb_outbox_close);
  self->outbox = fb_outbox_new (on_message, self);
  fb_outbox_set_stalled (self->outbox, self->is_stalled);
  self->seat = fb_guest_sit (self->guest, self->outbox);
  pass_on (self);
}

static gboolean
move_if_due (gpointer data)
{
  FbVisit *self = data;

  if (self->seat != NULL && fb_guest_must_move (self->guest))
    {
      g_clear_pointer (&self->seat, fb_seat_free);
      g_hash_table_remove_all (self->cancellables);
      sit_if_free (self);
    }
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch_summons (GSource *source, GSourceFunc func, gpointer data)
{
  g_source_set_ready_time (source, -1);
  return func (data);
}

/* ---- Messages ---- */

static void
on_message (FbMessage *message, gpointer data)
{
  FbVisit *self = data;

  if (message->kind == FB_MESSAGE_ANSWER)
    {
      g_hash_table_remove (self->cancellables, GUINT_TO_POINTER (message->serial));
      self->n_at_seat--;
      sit_if_free (self);
      pass_on (self);
    }
  self->func (message, self->user_data);
}

static void
on_reply (FbMessage *message, gpointer data)
{
  FbVisit *self = data;

  self->n_at_site--;
  self->func (message, self->user_data);
}

/* Results that could not be stored are taken up when the project is next opened. */
static void
on_all_over (FbMessage *message, gpointer data)
{
  FbVisit *self = data;

  fb_message_free (message);
  g_clear_pointer (&self->all_over, fb_outbox_close);
  pass_on (self);
}

/* ---- Requests ---- */

/* Takes @request. */
static void
ask_plant (FbVisit *self, FbRequest *request)
{
  if (fb_request_is_answered (request))
    {
      request->cancellable = g_cancellable_new ();
      g_hash_table_insert (self->cancellables, GUINT_TO_POINTER (request->serial),
                           g_object_ref (request->cancellable));
    }
  if (request->kind == FB_REQUEST_CLOSE && self->all_over == NULL && !fb_classroom_shut (self->site->room))
    {
      self->all_over = fb_outbox_new (on_all_over, self);
      fb_class_close (self->site->class, (FbReply){ self->all_over });
    }
  g_queue_push_tail (&self->held, request);
  if (fb_request_interrupts (request, self->user))
    self->n_urgent = self->held.length;
  pass_on (self);
}

/* The new plant answers, so that its welcome comes first. */
static gboolean
look (FbVisit *self, const FbRequest *request, GError **error)
{
  guint plant;

  g_variant_get (request->variant, "(u)", &plant);
  if (!fb_guest_aim (self->guest, plant, error))
    return FALSE;
  move_if_due (self);
  self->n_at_site--;
  ask_plant (self, fb_request_new ((FbRequest){ FB_REQUEST_QUESTION, request->serial,
                                                .text = g_strdup (FB_ASK_CLASS_ECHO) }));
  return TRUE;
}

static gboolean
is_question (const FbRequest *request, const char *kind, const char *type)
{
  return g_str_equal (request->text, kind) &&
         g_str_equal (request->variant != NULL ? g_variant_get_type_string (request->variant) : "()", type);
}

static gboolean
ask_site (FbVisit *self, const FbRequest *request, GError **error)
{
  FbReply reply = { self->replies, request->serial };

  if (!fb_user_check_role (self->user, FB_INSTRUCTOR, FB_ASK_CLASS, error))
    return FALSE;
  if (is_question (request, FB_ASK_CLASS_START, FB_CLASS_START_TYPE))
    return fb_class_start (self->site->class, self->user, request->variant, reply, error);
  if (is_question (request, FB_ASK_CLASS_GIVE, "(us)"))
    return fb_class_give (self->site->class, self->user, request->variant, reply, error);
  if (is_question (request, FB_ASK_CLASS_END, "()"))
    return fb_class_end (self->site->class, reply, error);
  if (is_question (request, FB_ASK_CLASS_LOOK, "(u)"))
    return look (self, request, error);
  if (!is_question (request, FB_ASK_CLASS, "()"))
    return fb_refuse (error, _ ("The engine does not know the question “%s”."), request->text);
  fb_outbox_answer (reply.outbox, reply.serial,
                    (FbMessage){ .variant = g_variant_ref_sink (fb_guest_survey (self->guest)) });
  return TRUE;
}

/* Takes @request. */
static void
ask_home (FbVisit *self, FbRequest *request)
{
  if (self->home == NULL)
    self->home = fb_seat_new (self->site->worker, self->user, FB_VISIT_BRIEF, self->replies);
  self->n_at_site++;
  fb_seat_ask (self->home, request);
}

void
fb_visit_ask (FbVisit *self, FbRequest *taken)
{
  g_autoptr (FbRequest) request = taken;
  GError *error = NULL;

  if (request->kind == FB_REQUEST_CANCEL)
    g_hash_table_remove (self->cancellables, GUINT_TO_POINTER (request->serial));
  else if (request->kind == FB_REQUEST_QUESTION && g_str_equal (request->text, FB_ASK_USERS) &&
           fb_guest_is_away (self->guest))
    ask_home (self, g_steal_pointer (&request));
  else if (request->kind != FB_REQUEST_QUESTION || !g_str_has_prefix (request->text, FB_ASK_CLASS))
    ask_plant (self, g_steal_pointer (&request));
  else
    {
      self->n_at_site++;
      if (!ask_site (self, request, &error))
        fb_outbox_answer (self->replies, request->serial, (FbMessage){ .error = error });
    }
}

/* ---- Coming and going ---- */

static void
cancel_and_unref (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  g_object_unref (cancellable);
}

FbVisit *
fb_visit_new (FbSite *site, const FbUser *user, FbVisitKind kind, FbMessageFunc func, gpointer user_data)
{
  static GSourceFuncs summons_funcs = { .dispatch = dispatch_summons };
  FbVisit *self = g_new (FbVisit, 1);

  *self = (FbVisit){ fb_site_ref (site), fb_user_ref (user), func, user_data };
  self->cancellables = g_hash_table_new_full (NULL, NULL, NULL, cancel_and_unref);
  self->replies = fb_outbox_new (on_reply, self);
  self->summons = g_source_new (&summons_funcs, sizeof (GSource));
  g_source_set_callback (self->summons, move_if_due, self, NULL);
  g_source_attach (self->summons, g_main_context_get_thread_default ());
  self->guest = fb_guest_new (site->room, user, kind, self->summons);
  sit_if_free (self);
  return self;
}

void
fb_visit_free (FbVisit *self)
{
  fb_outbox_close (self->outbox);
  fb_outbox_close (self->replies);
  g_clear_pointer (&self->all_over, fb_outbox_close);
  g_clear_pointer (&self->seat, fb_seat_free);
  g_clear_pointer (&self->home, fb_seat_free);
  fb_guest_free (self->guest);
  g_source_destroy (self->summons);
  g_source_unref (self->summons);
  g_queue_clear_full (&self->held, (GDestroyNotify) fb_request_free);
  g_hash_table_unref (self->cancellables);
  fb_user_unref (self->user);
  fb_site_unref (self->site);
  g_free (self);
}

guint
fb_visit_count_waiting (FbVisit *self)
{
  return self->n_at_seat + self->n_at_site + self->held.length +
         (self->seat != NULL ? fb_seat_count_notices (self->seat) : 0);
}

void
fb_visit_set_stalled (FbVisit *self, gboolean is_stalled)
{
  self->is_stalled = is_stalled;
  fb_outbox_set_stalled (self->outbox, is_stalled);
}
