/* Packets of the wire protocol. A request is served by an engine with no hub, which cannot start a link. A
 * message is taken by a session with no connection. */
#include "engine/commands/fb-apply.h"
#include "engine/session/fb-session-private.h"
#include "engine/session/fb-session-questions.h"
#include "engine/session/remote/fb-wire.h"
#include "tests/fuzz/fb-fuzz.h"

/* A study is cancelled after so long, and must then end. */
#define STUDY_US 20000

static GArray *
list_variables (void)
{
  GArray *variables = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbRef)), 2);

  fb_model_resolve (fb_engine_get_model (fb_fuzz_get_engine ()), "SP", &g_array_index (variables, FbRef, 0),
                    NULL);
  fb_model_resolve (fb_engine_get_model (fb_fuzz_get_engine ()), "C.out",
                    &g_array_index (variables, FbRef, 1), NULL);
  return variables;
}

/* Most of them are no variable. */
static GArray *
list_references (void)
{
  static const char *const ports[] = { NULL, "out", "u", "from", "top" };
  GArray *references = g_array_new (FALSE, FALSE, sizeof (FbRef));

  for (FbId id = 0; id <= fb_model_get_next_id (fb_engine_get_model (fb_fuzz_get_engine ())); id++)
    for (guint i = 0; i < G_N_ELEMENTS (ports); i++)
      g_array_append_vals (references, &(FbRef){ id, g_quark_from_string (ports[i]) }, 1);
  return references;
}

/* ---- Requests ---- */

typedef struct
{
  FbStudy *study;
  GCancellable *cancellable;
  GAsyncQueue *done;
  FbMessage *answer;
} Work;

static gpointer
run_study (gpointer data)
{
  Work *work = data;

  work->answer->variant = fb_study_run (work->study, work->cancellable, NULL, NULL, &work->answer->error);
  g_async_queue_push (work->done, work);
  return NULL;
}

static void
study (const FbRequest *request, FbMessage *answer)
{
  g_autoptr (FbStudy) made = fb_engine_make_study (fb_fuzz_get_engine (), request->text, request->variant);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncQueue) done = g_async_queue_new ();
  Work work = { made, cancellable, done, answer };
  GThread *thread = g_thread_new ("study", run_study, &work);

  g_async_queue_timeout_pop (done, STUDY_US);
  g_cancellable_cancel (cancellable);
  g_thread_join (thread);
}

static FbMessage *
serve (const FbRequest *request)
{
  FbMessage *answer = fb_message_new ((FbMessage){ FB_MESSAGE_ANSWER, request->serial });
  g_autofree FbReading *readings = NULL;
  g_autoptr (FbScript) script = NULL;

  if (request->kind == FB_REQUEST_SUBMIT)
    {
      fb_text_interrupts (request->text);
      script = fb_script_parse (request->text, -1, &answer->line, &answer->error);
    }
  else if (request->kind == FB_REQUEST_SUBSCRIBE)
    {
      readings = g_new (FbReading, request->variables->len + 1);
      fb_runtime_read (fb_engine_get_runtime (fb_fuzz_get_engine ()), request->variables, readings);
      fb_engine_set_sampled (fb_fuzz_get_engine (), g_array_ref (request->sampled));
    }
  else if (request->kind == FB_REQUEST_READ_PAST)
    answer->past = fb_fuzz_read_past (fb_fuzz_get_engine (), request->variables, &request->query);
  else if (request->kind == FB_REQUEST_FIND_EVENTS)
    answer->events =
        fb_engine_find_events (fb_fuzz_get_engine (), request->filter, request->limit, &answer->error);
  else if (request->kind == FB_REQUEST_STUDY)
    study (request, answer);
  else if (request->kind == FB_REQUEST_QUESTION)
    {
      answer->variant =
          fb_engine_ask (fb_fuzz_get_engine (), request->text, request->variant, &answer->error);

      /* Each input finds the same plant. */
      if (answer->variant != NULL && g_regex_match_simple ("-user|class-", request->text, 0, 0))
        fb_fuzz_close_engine ();
    }
  return answer;
}

static void
run_request (const guint8 *data, gsize size, const char *text)
{
  g_autoptr (FbWire) wire = fb_wire_new ();
  g_autoptr (GBytes) packet = g_bytes_new (data, size), reply = NULL;
  g_autoptr (FbRequest) request = fb_wire_unpack_request (wire, packet, NULL);
  g_autoptr (FbMessage) answer = NULL, unpacked = NULL;

  if (request == NULL)
    return;
  answer = serve (request);
  reply = fb_wire_pack_message (wire, answer);
  unpacked = fb_wire_unpack_message (wire, reply, NULL);
  g_assert_nonnull (unpacked);
}

static GPtrArray *
make_requests (void)
{
  GPtrArray *requests = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_request_free);
  g_autofree char *text = fb_fuzz_read_source ("tests/fuzz/seeds/requests.txt");
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  FbEventFilter *filter = fb_event_filter_new ();

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit (*line, " ", 3);

      g_ptr_array_add (requests, fb_request_new ((FbRequest){
                                     g_str_equal (words[0], "study") ? FB_REQUEST_STUDY : FB_REQUEST_QUESTION,
                                     2, g_strdup (words[1]),
                                     .variant = g_variant_ref_sink (g_variant_new_parsed (words[2])) }));
    }
  for (FbPastKind kind = 0; kind <= FB_PAST_STATISTICS; kind++)
    g_ptr_array_add (requests,
                     fb_request_new ((FbRequest){ FB_REQUEST_READ_PAST, 3, .variables = list_variables (),
                                                  .query = { kind, 1000, 2000000, 4 } }));
  filter->text = g_strdup ("write");
  g_ptr_array_add (requests,
                   fb_request_new ((FbRequest){ FB_REQUEST_FIND_EVENTS, 4, .filter = filter, .limit = 3 }));
  g_ptr_array_add (requests,
                   fb_request_new ((FbRequest){ FB_REQUEST_SUBMIT, 5, g_strdup ("write SP 1\nfreeze") }));
  g_ptr_array_add (requests,
                   fb_request_new ((FbRequest){ FB_REQUEST_SUBSCRIBE, 1, .variables = list_variables (),
                                                .sampled = list_variables (), .period_ms = 100 }));
  g_ptr_array_add (
      requests,
      fb_request_new ((FbRequest){
          FB_REQUEST_SELECT, .selection = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbId)), 2) }));
  return requests;
}

static void
sow_requests (GPtrArray *seeds, GPtrArray *lines)
{
  g_autoptr (GPtrArray) requests = make_requests ();
  g_autoptr (FbWire) wire = fb_wire_new ();

  g_ptr_array_add (requests,
                   fb_request_new ((FbRequest){ FB_REQUEST_SUBSCRIBE, .variables = list_references (),
                                                .sampled = list_references () }));
  g_ptr_array_add (requests,
                   fb_request_new ((FbRequest){ FB_REQUEST_READ_PAST, .variables = list_references () }));
  for (guint i = 0; i < requests->len; i++)
    g_ptr_array_add (seeds, fb_wire_pack_request (wire, requests->pdata[i]));
}

const FbFuzzTarget fb_fuzz_requests = { "requests", run_request, sow_requests };

/* ---- Messages ---- */

#define STATION_MODEL "var SP value=1 flags=operator id=1\nmodule C PID sp=SP id=5\n"

G_DECLARE_FINAL_TYPE (FbFuzzStation, fb_fuzz_station, FB, FUZZ_STATION, FbSession)

struct _FbFuzzStation
{
  FbSession parent_instance;
  FbWire *wire;
};

G_DEFINE_FINAL_TYPE (FbFuzzStation, fb_fuzz_station, FB_TYPE_SESSION)

static void
send_nowhere (FbSession *self, FbRequest *request)
{
  g_bytes_unref (fb_wire_pack_request (FB_FUZZ_STATION (self)->wire, request));
  fb_request_free (request);
}

static void
fb_fuzz_station_class_init (FbFuzzStationClass *klass)
{
  FB_SESSION_CLASS (klass)->send = send_nowhere;
}

static void
fb_fuzz_station_init (FbFuzzStation *self)
{
}

static FbMessage *
make_welcome (void)
{
  return fb_message_new ((FbMessage){ FB_MESSAGE_WELCOME, 0, g_strdup ("Plant"), fb_user_new_owner (),
                                      g_ref_string_new (STATION_MODEL), .events = fb_events_new (),
                                      .snapshots = fb_snapshots_new () });
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

/* Returns: (transfer full): what the task gave, which is either that or an error. */
static gpointer
await (GAsyncResult **slot)
{
  g_autoptr (GError) error = NULL;
  gpointer result;

  while (*slot == NULL)
    g_main_context_iteration (NULL, TRUE);
  result = g_task_propagate_pointer (G_TASK (*slot), &error);
  g_clear_object (slot);
  g_assert_true ((result == NULL) != (error == NULL));
  return result;
}

/* Takes @welcome. */
static FbSession *
open_station (FbWire *wire, FbMessage *welcome)
{
  FbFuzzStation *station = g_object_new (fb_fuzz_station_get_type (), NULL);
  GAsyncResult *result = NULL;

  station->wire = wire;
  fb_session_begin (FB_SESSION (station), "", 100, g_task_new (NULL, NULL, keep_result, &result));
  fb_session_take_message (welcome, station);
  return await (&result);
}

static void
on_sample (FbRef variable, gint64 time_us, FbReading reading, gpointer data)
{
}

/* As the window does. */
static void
show (FbSession *session)
{
  const GPtrArray *events = fb_session_get_events (session), *peers = fb_session_get_peers (session);

  for (guint i = 0; i < events->len; i++)
    g_assert_cmpuint (((FbEvent *) events->pdata[i])->kind, <=, FB_LAST_EVENT_KIND);
  for (guint i = 0; i < peers->len; i++)
    g_assert_nonnull (fb_user_role_get_label (((FbPeer *) peers->pdata[i])->user->role));
  g_assert_nonnull (fb_user_role_get_label (fb_session_get_user (session)->role));
}

/* A server only passes on edits that it has made, so the session takes another for a bug of ours. */
static gboolean
is_for_session (FbSession *session, const FbMessage *message)
{
  g_autoptr (FbEdit) edit =
      message->kind == FB_MESSAGE_EDIT
          ? fb_apply_text ((FbModel *) fb_session_get_model (session), message->text, NULL)
          : NULL;

  return message->kind != FB_MESSAGE_EDIT || edit != NULL;
}

/* The requests have the serials 2 to 5, as in the seeds. */
static void
take_message (FbSession *session, FbWire *wire, GBytes *packet)
{
  g_autoptr (FbEventFilter) filter = fb_event_filter_new ();
  g_autoptr (GVariant) answer = NULL;
  g_autoptr (GPtrArray) events = NULL;
  g_autoptr (FbPast) past = NULL;
  g_autoptr (FbScore) score = NULL;
  g_autoptr (FbMessage) message = NULL;
  FbWatch *watch = fb_session_watch (session, NULL, on_sample, NULL);
  const FbRef variables[] = { { 1 }, { 5, g_quark_from_string ("out") } };
  GAsyncResult *results[3] = { NULL };

  fb_session_ask (session, "score", NULL, NULL, keep_result, &results[0]);
  fb_session_read_past (session, variables, 2, &(FbPastQuery){ 0 }, NULL, keep_result, &results[1]);
  fb_session_find_events (session, filter, 1, NULL, keep_result, &results[2]);
  fb_watch_set_variables (watch, variables, 2);
  fb_session_set_period_ms (session, 100);

  message = fb_wire_unpack_message (wire, packet, NULL);
  if (message != NULL && is_for_session (session, message))
    fb_session_take_message (g_steal_pointer (&message), session);
  fb_calls_abandon (fb_session_get_calls (session));
  answer = await (&results[0]);
  past = await (&results[1]);
  events = await (&results[2]);
  score = answer != NULL ? fb_score_from_variant (answer) : NULL;
  g_assert_true (past == NULL || past->n_traces == 2);
  fb_watch_free (watch);
}

static void
run_message (const guint8 *data, gsize size, const char *text)
{
  g_autoptr (FbWire) wire = fb_wire_new ();
  g_autoptr (GBytes) packet = g_bytes_new (data, size);
  g_autoptr (FbMessage) first = fb_wire_unpack_message (wire, packet, NULL);
  g_autoptr (FbSession) session = NULL;
  gboolean is_welcome = first != NULL && first->kind == FB_MESSAGE_WELCOME;

  /* A state may be sound only once there is a subscription. */
  if (first == NULL && (size == 0 || data[0] != FB_MESSAGE_STATE))
    return;
  session = open_station (wire, is_welcome ? g_steal_pointer (&first) : make_welcome ());
  if (session == NULL)
    return;
  take_message (session, wire, packet);
  show (session);
}

static FbMessage *
make_state (void)
{
  FbMessage *state = fb_message_new (
      (FbMessage){ FB_MESSAGE_STATE, 5, .status = fb_engine_get_status (fb_fuzz_get_engine ()) });

  state->problems = fb_problems_new ();
  g_array_append_vals (state->problems, &(FbProblem){ 5, g_strdup ("Bad") }, 1);
  state->alarms = fb_runtime_list_alarms (fb_engine_get_runtime (fb_fuzz_get_engine ()));
  state->values =
      (FbValues){ list_variables (), g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbReading)), 2),
                  list_variables (), g_array_set_size (g_array_new (FALSE, TRUE, sizeof (gint64)), 2),
                  g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbReading)), 4) };
  return state;
}

static void
add_message (GPtrArray *seeds, FbMessage *message)
{
  g_autoptr (FbWire) wire = fb_wire_new ();

  g_ptr_array_add (seeds, fb_wire_pack_message (wire, message));
  fb_message_free (message);
}

static void
sow_messages (GPtrArray *seeds, GPtrArray *lines)
{
  g_autoptr (GPtrArray) requests = make_requests ();
  g_autoptr (FbEventFilter) filter = fb_event_filter_new ();
  g_autoptr (FbUser) user = fb_user_new ("Li", FB_OPERATOR, (const char *[]){ "Feed", NULL });
  g_autoptr (GArray) selection = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbId)), 2);
  g_autofree char *sheet = fb_fuzz_print_datasheet ("Gain");
  GVariant *libraries =
      g_variant_new_parsed ("[('lost.so', 'Lost', '', '1', @u 0, '', @x 1, [('Absent', %s)])]", sheet);
  GPtrArray *peers = fb_peers_new ();

  for (guint i = 0; i < requests->len; i++)
    {
      const FbRequest *request = requests->pdata[i];

      if (request->text == NULL || g_str_equal (request->text, "report") ||
          request->kind == FB_REQUEST_SUBMIT)
        add_message (seeds, serve (request));
    }
  fb_peers_add (peers, user, selection);
  add_message (seeds, make_welcome ());
  add_message (seeds, make_state ());
  add_message (seeds, fb_message_new ((FbMessage){ FB_MESSAGE_PEERS, .peers = peers }));
  add_message (seeds, fb_message_new ((FbMessage){ FB_MESSAGE_EDIT,
                                                   .text = g_ref_string_new ("drop 5\nmodule C Lag id=5") }));
  add_message (
      seeds, fb_message_new ((FbMessage){ FB_MESSAGE_EVENTS, .events = fb_engine_find_events (
                                                                 fb_fuzz_get_engine (), filter, 3, NULL) }));
  add_message (seeds, fb_message_new ((FbMessage){ FB_MESSAGE_SNAPSHOTS,
                                                   .snapshots = fb_snapshots_list (
                                                       fb_engine_get_snapshots (fb_fuzz_get_engine ())) }));
  add_message (
      seeds, fb_message_new ((FbMessage){ FB_MESSAGE_LIBRARIES, .variant = g_variant_ref_sink (libraries) }));
  add_message (seeds, fb_message_new ((FbMessage){ FB_MESSAGE_ANSWER, 2,
                                                   .error = g_error_new_literal (FB_ERROR, 1, "No"),
                                                   .line = 2, .of_several = TRUE }));
}

const FbFuzzTarget fb_fuzz_messages = { "messages", run_message, sow_messages };
