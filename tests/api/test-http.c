/* The HTTP API, against `flyball-cli serve`. */
#include "tests/api/fb-client.h"

#include <math.h>

#define PLANT                                                                                                \
  "var U value=1 flags=operator\n"                                                                           \
  "var 汽包水位 value=0.1\n"                                                                             \
  "module L Lag in=U tau=2 out=Y\n"                                                                          \
  "module I Integrator in=1 out=CLOCK\n"                                                                     \
  "malfunction Secret-leak\n"                                                                                \
  "effect Secret-leak-1 malfunction=Secret-leak tag=Y kind=to value=5\n"                                     \
  "lesson Exam limit=5min\n"                                                                                 \
  "answer Exam-1 lesson=Exam do=\"write U 7\"\n"

typedef struct
{
  FbServed *served;
  const char *token; /* an engineer's */
} Site;

static Site
serve_script (const char *name, const char *script)
{
  const char *project = fb_make_project (name, script), *token = fb_add_user (project, "eve", "engineer");

  return (Site){ fb_serve (project), token };
}

static Site
serve (void)
{
  return serve_script ("p.flyball", PLANT);
}

static Site
as_user (Site site, const char *name, const char *role)
{
  return (Site){ site.served, fb_add_user (site.served->project, name, role) };
}

static FbReply
expect_success (FbReply reply)
{
  if (reply.status != 200)
    g_error ("%d: %s", reply.status, reply.body);
  return reply;
}

static FbReply
get (Site site, const char *path)
{
  return expect_success (fb_fetch (site.served, site.token, path));
}

static FbReply
post (Site site, const char *commands)
{
  return expect_success (fb_post (site.served, site.token, commands));
}

static json_t *
find (json_t *object, const char *outer, const char *inner)
{
  return json_object_get (json_object_get (object, outer), inner);
}

static double
to_number (json_t *json)
{
  g_assert_true (json_is_number (json));
  return json_number_value (json);
}

static double
get_value (Site site, const char *tag)
{
  g_autofree char *path = g_strconcat ("values?tags=", tag, NULL);

  return to_number (find (get (site, path).json, "values", tag));
}

static double
get_time (Site site)
{
  return to_number (json_object_get (get (site, "values?tags=U").json, "time"));
}

static void
assert_refused (FbReply reply, int status, int line, const char *reason)
{
  g_assert_cmpint (reply.status, ==, status);
  g_assert_cmpint (json_integer_value (json_object_get (reply.json, "line")), ==, line);
  fb_assert_has (json_string_value (json_object_get (reply.json, "reason")), reason);
}

/* The output of the Lag after its frame at @time_s. */
static double
step_response (double time_s)
{
  return 1 - exp (-time_s / 2);
}

static void
test_values (void)
{
  Site site = serve ();
  json_t *json;

  post (site, "advance 2100ms");
  json = get (site, "values?tags=y,L.tau,%E6%B1%BD%E5%8C%85%E6%B0%B4%E4%BD%8D&tags=U%2C+U").json;
  g_assert_cmpuint (json_object_size (json), ==, 2);
  g_assert_cmpfloat (to_number (json_object_get (json, "time")), ==, 2.1);
  g_assert_cmpuint (json_object_size (json_object_get (json, "values")), ==, 4);
  g_assert_cmpfloat_with_epsilon (to_number (find (json, "values", "y")), step_response (2), 1e-12);
  g_assert_cmpfloat (to_number (find (json, "values", "L.tau")), ==, 2);
  g_assert_cmpfloat (to_number (find (json, "values", "汽包水位")), ==, 0.1);
  g_assert_cmpfloat (get_value (site, "汽包水位"), ==, 0.1);

  post (site, "disable L\nmodule D Divide a=1 b=0\nmodule S Limit in=0 high=inf\nadvance 1");
  json = get (site, "values?tags=Y,D.out,S.high,U").json;
  g_assert_cmpstr (json_string_value (find (json, "quality", "Y")), ==, "held");
  g_assert_cmpstr (json_string_value (find (json, "quality", "D.out")), ==, "bad");
  g_assert_true (json_is_null (find (json, "values", "S.high")));
  g_assert_null (find (json, "quality", "U"));
}

static void
test_values_are_of_their_time (void)
{
  Site site = serve ();

  post (site, "advance 1\nspeed max\nrun");
  for (int i = 0; i < 20; i++)
    {
      json_t *json = get (site, "values?tags=CLOCK").json;

      /* The last frame was at most a step before the clock. */
      g_assert_cmpfloat_with_epsilon (to_number (find (json, "values", "CLOCK")),
                                      to_number (json_object_get (json, "time")) - 0.05, 0.06);
    }
}

static void
test_commands (void)
{
  Site site = serve ();
  FbReply reply =
      post (site, "\xef\xbb\xbfvar K value=1e+1 desc=\"50%25 & a+b\"\r\nmodule G Gain in=K k=3\r\n"
                  "record G.out every=1\r\nadvance 2");
  const char *model = get (site, "model").body;

  g_assert_cmpstr (json_string_value (json_object_get (reply.json, "output")), ==,
                   "time,G.out\n0,30\n1,30\n");
  g_assert_cmpfloat (get_time (site), ==, 2);
  fb_assert_has (model, "50%25 & a+b");
  g_assert_cmpstr (json_string_value (json_object_get (post (site, "").json, "output")), ==, "");

  /* The model's text makes the same model. */
  g_assert_cmpstr (get (serve_script ("again.flyball", model), "model").body, ==, model);
}

static void
test_a_refusal_changes_nothing (void)
{
  Site site = serve ();
  const char *model = get (site, "model").body, *events = get (site, "events").body;

  assert_refused (fb_post (site.served, site.token, "var N\nwrite U 5\nadvance 1\n\nmodule M Lagg"), 422, 5,
                  "Lagg");
  assert_refused (fb_post (site.served, site.token, "frobnicate"), 422, 1, "frobnicate");
  assert_refused (fb_post (site.served, site.token, "var N\nvar \xff"), 400, 2, "UTF-8");
  assert_refused (
      fb_receive (fb_served_send (site.served, site.token, "POST /api/v1/commands", "var N\0x", 7)), 400, 1,
      "UTF-8");
  g_assert_cmpstr (get (site, "model").body, ==, model);
  g_assert_cmpstr (get (site, "events").body, ==, events);
  g_assert_cmpfloat (get_value (site, "U"), ==, 1);
  g_assert_cmpfloat (get_time (site), ==, 0);
}

static void
test_bad_requests (void)
{
  static const struct
  {
    int status;
    const char *path, *reason;
  } cases[] = {
    { 404, "nothing", "no such path" },
    { 405, "commands", "POST" },
    { 400, "values", "tags=" },
    { 400, "values?tags=U,,Y", "empty" },
    { 400, "values?tag=U", "“tag”" },
    { 400, "values?tags", "NAME=VALUE" },
    { 400, "values?tags=%FF", "UTF-8" },
    { 400, "values?tags=U%00", "UTF-8" },
    { 422, "values?tags=U,Nope", "“Nope”" },
    { 422, "values?tags=L.nope", "“L.nope”" },
    { 422, "values?tags=%22%5C", "“\"\\”" },
    { 422, "history?tags=Nope", "“Nope”" },
    { 400, "history?tags=U&from=nan", "“from”" },
    { 400, "history?tags=U&from=2&to=1", "later" },
    { 400, "history?tags=U&limit=0", "“limit”" },
    { 400, "events?limit=5001", "5000" },
    { 400, "events?after=x", "“after”" },
  };
  Site site = serve ();
  FbReply reply = fb_receive (fb_served_send (site.served, site.token, "POST /api/v1/model", "", 0));

  assert_refused (reply, 405, 0, "GET");
  fb_assert_has (reply.head, "Allow: GET");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (fb_fetch (site.served, site.token, cases[i].path), cases[i].status, 0, cases[i].reason);
}

static void
test_roles (void)
{
  Site site = serve (), instructor = as_user (site, "ida", "instructor");
  Site trainee = as_user (site, "李四", "operator"), observer = as_user (site, "otto", "observer");
  json_t *events;

  assert_refused (fb_post (site.served, NULL, "write U 9"), 401, 0, "");
  assert_refused (fb_post (site.served, observer.token, "write U 9"), 403, 1, "");
  assert_refused (fb_post (site.served, trainee.token, "write U 9\nadvance 1"), 403, 2, "");
  assert_refused (fb_post (site.served, instructor.token, "advance 1\nat 5 set L.tau 1"), 403, 2, "");
  g_assert_cmpfloat (get_value (observer, "U"), ==, 1);
  g_assert_cmpfloat (get_time (observer), ==, 0);

  post (trainee, "write U 2");
  post (instructor, "inject Secret-leak\nadvance 1");
  g_assert_cmpfloat (get_value (trainee, "Y"), ==, 5);
  fb_assert_has (get (instructor, "model").body, "write U 7");
  fb_assert_has (get (instructor, "events").body, "Secret-leak");

  fb_assert_has (get (trainee, "model").body, "module L Lag");
  g_assert_null (strstr (get (trainee, "model").body, "Secret"));
  g_assert_null (strstr (get (trainee, "model").body, "Exam"));
  g_assert_null (
      strstr (fb_fetch (site.served, trainee.token, "values?tags=Secret-lea").body, "Secret-leak"));
  events = json_object_get (get (trainee, "events").json, "events");
  g_assert_cmpuint (json_array_size (events), ==, 1);
  g_assert_cmpstr (json_string_value (json_object_get (json_array_get (events, 0), "user")), ==, "李四");
  g_assert_cmpstr (json_string_value (json_object_get (json_array_get (events, 0), "item")), ==, "U");

  fb_run ("user", "remove", site.served->project, "李四");
  assert_refused (fb_fetch (site.served, trainee.token, "model"), 401, 0, "");
}

static void
test_history (void)
{
  Site site = serve ();
  guint n_samples = 0, n_writes = 0, n_pages = 0;
  json_t *json;

  post (site, "advance 5\nwrite U 3\nadvance 1");
  for (const char *path = "history?tags=Y,汽包水位,U&to=5.05&limit=7"; path != NULL;
       path = json_string_value (json_object_get (json, "next")), n_pages++)
    {
      json = get (site, path).json;
      n_writes += (guint) json_array_size (find (json, "samples", "U"));
      for (gsize i = 0; i < json_array_size (find (json, "samples", "Y")); i++, n_samples++)
        {
          json_t *sample = json_array_get (find (json, "samples", "Y"), i);

          g_assert_cmpfloat (to_number (json_array_get (sample, 0)), ==, n_samples / 10.0);
          g_assert_cmpfloat_with_epsilon (to_number (json_array_get (sample, 1)),
                                          step_response (n_samples / 10.0), 1e-12);
        }
    }
  g_assert_cmpuint (n_samples, ==, 51);
  g_assert_cmpuint (n_writes, ==, 2);
  g_assert_cmpuint (n_pages, ==, 8);

  json = get (site, "history?tags=U,L.tau&from=5.5").json;
  g_assert_cmpuint (json_array_size (find (json, "samples", "U")), ==, 0);
  g_assert_cmpfloat (to_number (json_array_get (find (json, "before", "U"), 1)), ==, 3);
  g_assert_cmpstr (json_string_value (json_array_get (json_object_get (json, "unrecorded"), 0)), ==, "L.tau");
  g_assert_cmpfloat (to_number (json_object_get (json, "end")), ==, 6);
  g_assert_true (json_is_null (json_object_get (json, "next")));
}

static void
test_events (void)
{
  Site site = serve ();
  guint n_events = 0, n_pages = 0;
  json_t *json;

  for (int i = 0; i < 6; i++)
    {
      g_autofree char *text = g_strdup_printf ("write U %d", 10 + i);

      post (site, text);
    }
  for (const char *path = "events?limit=3"; path != NULL;
       path = json_string_value (json_object_get (json, "next")), n_pages++)
    {
      json = get (site, path).json;
      for (gsize i = 0; i < json_array_size (json_object_get (json, "events")); i++)
        {
          json_t *event = json_array_get (json_object_get (json, "events"), i);
          g_autofree char *value = g_strdup_printf ("%u", 10 + n_events++);
          g_autoptr (GDateTime) date =
              g_date_time_new_from_iso8601 (json_string_value (json_object_get (event, "date")), NULL);

          fb_assert_has (json_string_value (json_object_get (event, "text")), value);
          g_assert_cmpstr (json_string_value (json_object_get (event, "kind")), ==, "write");
          g_assert_cmpstr (json_string_value (json_object_get (event, "user")), ==, "eve");
          g_assert_nonnull (date);
        }
    }
  g_assert_cmpuint (n_events, ==, 6);
  g_assert_cmpuint (n_pages, ==, 2);
}

static guint
count_sockets (const FbServed *served)
{
  g_autofree char *folder = g_strdup_printf ("/proc/%s/fd", g_subprocess_get_identifier (served->process));
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint n = 0;

  for (const char *name; (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *target = g_file_read_link (path, NULL);

      n += target != NULL && g_str_has_prefix (target, "socket:");
    }
  return n;
}

static void
wait_for_sockets (const FbServed *served, guint n)
{
  for (int i = 0; i < 6000 && count_sockets (served) != n; i++)
    g_usleep (10000);
  g_assert_cmpuint (count_sockets (served), ==, n);
}

static void
test_clients_that_go_away (void)
{
  static const char *const lines[] = { "GET /api/v1/model", "GET /api/v1/values?tags=Y",
                                       "GET /api/v1/history?tags=Y", "GET /api/v1/events" };
  Site site = serve ();
  guint n_idle = count_sockets (site.served);
  g_autoptr (GPtrArray) waiting = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < 40; i++)
    g_object_unref (fb_served_send (site.served, site.token, lines[i % G_N_ELEMENTS (lines)], NULL, 0));
  get (site, "model");
  wait_for_sockets (site.served, n_idle);

  g_ptr_array_add (waiting,
                   fb_served_send (site.served, site.token, "POST /api/v1/commands", "advance 1000000h", -1));
  for (guint i = 0; i < 8; i++)
    g_ptr_array_add (waiting,
                     fb_served_send (site.served, site.token, lines[i % G_N_ELEMENTS (lines)], NULL, 0));
  g_assert_cmpint (fb_fetch (site.served, site.token, "nothing").status, ==, 404);
  g_ptr_array_set_size (waiting, 0);
  wait_for_sockets (site.served, n_idle);

  /* The advance has ended with its client. */
  post (site, "write U 2");
  g_assert_cmpfloat (get_value (site, "U"), ==, 2);
}

static void
test_long_advance (void)
{
  Site site = serve ();
  GSocketConnection *connection =
      fb_served_send (site.served, site.token, "POST /api/v1/commands", "advance 1000000h\nwrite U 4", -1);

  while (get_time (site) == 0)
    g_usleep (1000);
  post (site, "freeze");
  assert_refused (fb_receive (connection), 409, 1, "was stopped");
  g_assert_cmpfloat (get_value (site, "U"), ==, 1);
}

/* Each round kills the server a little later into an edit. */
static void
test_kill (void)
{
  Site site = serve ();
  g_autoptr (GPtrArray) acknowledged = g_ptr_array_new_with_free_func (g_free);
  int n_sent = 0;

  for (gulong round = 0; round < 6; round++)
    {
      const char *model;

      for (int i = 0; site.served->process != NULL; i++, n_sent++)
        {
          g_autofree char *text = g_strdup_printf ("var A%d-\nvar B%d-", n_sent, n_sent);
          GSocketConnection *connection =
              fb_served_send (site.served, site.token, "POST /api/v1/commands", text, -1);
          FbReply reply;

          if (i == 8)
            {
              g_usleep (round * round * 200);
              fb_served_kill (site.served);
            }
          reply = fb_receive (connection);
          g_assert_true (reply.status == 200 || (reply.status == 0 && i == 8));
          if (reply.status == 200)
            g_ptr_array_add (acknowledged, g_strdup_printf ("var A%d-", n_sent));
        }

      site.served = fb_serve (site.served->project);
      model = get (site, "model").body;
      for (guint i = 0; i < acknowledged->len; i++)
        fb_assert_has (model, g_ptr_array_index (acknowledged, i));
      for (int i = 0; i < n_sent; i++)
        {
          g_autofree char *first = g_strdup_printf ("var A%d-", i), *second = g_strdup_printf ("var B%d-", i);

          g_assert_true ((strstr (model, first) == NULL) == (strstr (model, second) == NULL));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/http/values", test_values);
  g_test_add_func ("/http/values-are-of-their-time", test_values_are_of_their_time);
  g_test_add_func ("/http/commands", test_commands);
  g_test_add_func ("/http/a-refusal-changes-nothing", test_a_refusal_changes_nothing);
  g_test_add_func ("/http/bad-requests", test_bad_requests);
  g_test_add_func ("/http/roles", test_roles);
  g_test_add_func ("/http/history", test_history);
  g_test_add_func ("/http/events", test_events);
  g_test_add_func ("/http/clients-that-go-away", test_clients_that_go_away);
  g_test_add_func ("/http/long-advance", test_long_advance);
  g_test_add_func ("/http/kill", test_kill);
  return g_test_run ();
}
