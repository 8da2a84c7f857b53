#include "tests/trust/fb-sites.h"

#include "engine/session/fb-site-private.h"
#include "tests/engine/fb-rig.h"

#include <sqlite3.h>

void
fb_make_project (const char *path, const char *script)
{
  g_autoptr (FbRig) rig = fb_rig_new (script);

  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (rig), path, NULL));
}

FbSession *
fb_open_within (const char *path, FbHistoryLimits limits)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbSite) site = fb_site_open_within (path, limits, &error);
  g_autoptr (FbUser) owner = fb_user_new_owner ();
  g_autoptr (GAsyncResult) result = NULL;
  FbSession *session;

  g_assert_no_error (error);
  fb_local_session_join (site, owner, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  session = fb_local_session_open_finish (result, &error);
  g_assert_no_error (error);
  return session;
}

FbPast *
fb_read_past (FbSession *session, const char *tag, FbPastQuery query)
{
  FbRef variable = fb_resolve (session, tag);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  FbPast *past;

  fb_session_read_past (session, &variable, 1, &query, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  past = fb_session_read_past_finish (session, result, &error);
  g_assert_no_error (error);
  return past;
}

guint
fb_check_counter (FbSession *session, gint64 from_us)
{
  g_autoptr (FbPast) past =
      fb_read_past (session, "Z.out", (FbPastQuery){ FB_PAST_SAMPLES, from_us, G_MAXINT64 });
  guint n_known = 0;

  for (guint i = 0; i < past->traces->samples->len; i++)
    {
      const FbSample *sample = &g_array_index (past->traces->samples, FbSample, i);

      if (sample->reading.quality & FB_QUALITY_UNKNOWN)
        continue;
      g_assert_cmpfloat (sample->reading.value * 1e5, ==, (double) sample->time_us);
      n_known++;
    }
  return n_known;
}

guint
fb_count_events (FbSession *session, const char *words)
{
  const GPtrArray *events = fb_session_get_events (session);
  guint count = 0;

  for (guint i = 0; i < events->len; i++)
    count += strstr (((const FbEvent *) g_ptr_array_index (events, i))->text, words) != NULL;
  return count;
}

void
fb_assert_sound (const char *path)
{
  sqlite3_stmt *row = NULL;
  sqlite3 *db;

  g_assert_cmpint (sqlite3_open_v2 (path, &db, SQLITE_OPEN_READONLY, NULL), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_prepare_v2 (db, "PRAGMA integrity_check", -1, &row, NULL), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_step (row), ==, SQLITE_ROW);
  g_assert_cmpstr ((const char *) sqlite3_column_text (row, 0), ==, "ok");
  sqlite3_finalize (row);
  sqlite3_close (db);
}
