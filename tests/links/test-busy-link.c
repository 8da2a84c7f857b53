/* What keeps the journal of a busy link within bounds. The test is the control thread. */
#include "engine/session/fb-engine-links.h"
#include "engine/training/fb-journal-private.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"
#include "tests/links/fb-link-rig.h"
#include "tests/links/fb-mock-link.h"
#include "tests/links/test-links.h"

#define N_TAGS 2000

static FbRig *
make_plant (guint n_tags, const char *step)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_append_printf (text, "option step=%s\nlink L mock\nmodule I Integrator in=V0\n", step);
  for (guint i = 0; i < n_tags; i++)
    g_string_append_printf (text, "var V%u flags=external\n", i);
  for (guint i = 0; i < n_tags; i++)
    g_string_append_printf (text, "map L V%u in 0\n", i);
  return fb_rig_new (text->str);
}

static void
start_link (FbRig *rig, sem_t *bell)
{
  sem_init (bell, 0, 0);
  fb_engine_allow_links (fb_rig_get_engine (rig), bell);
  g_variant_unref (
      fb_engine_ask (fb_rig_get_engine (rig), FB_ASK_START_LINKS, g_variant_new ("(u)", 0), NULL));
}

static void
stop_link (FbRig *rig, sem_t *bell)
{
  fb_engine_close_links (fb_rig_get_engine (rig));
  sem_destroy (bell);
}

typedef struct
{
  guint n_tags;
  double value;
} Filling;

static gboolean
fill (FbLinkPort *port, gpointer data)
{
  const Filling *filling = data;

  for (guint i = 0; i < filling->n_tags; i++)
    g_assert_true (fb_link_port_write (port, &(FbLinkWrite){ i, filling->value }, 1));
  return TRUE;
}

static void
write_all (FbRig *rig, guint n_tags, double value)
{
  fb_mock_call (fill, &(Filling){ n_tags, value });
  fb_engine_tend_links (fb_rig_get_engine (rig), FALSE);
}

/* All the writes come within one step, in which no checkpoint would be due. Each is about 170 bytes. */
static void
test_old_writes_are_forgotten (void)
{
  g_autoptr (FbRig) rig = make_plant (N_TAGS, "1s");
  const FbJournal *journal = fb_engine_get_journal (fb_rig_get_engine (rig));
  sem_t bell;

  fb_engine_keep_checkpoints (fb_rig_get_engine (rig), 4 << 20);
  start_link (rig, &bell);
  for (int ms = 0; ms < 60; ms++)
    {
      write_all (rig, N_TAGS, ms + 1);
      fb_rig_do (rig, "advance 1ms");
    }
  stop_link (rig, &bell);

  /* The 53rd set passes 100,000 writes and one for each item. */
  g_assert_cmpint (journal->current->start_us, ==, 52000);
  g_assert_cmpuint (journal->current->deeds->len, ==, 7 * (guint) N_TAGS);
  g_assert_cmpuint (journal->n_bytes, <, 4 << 20);
  for (int ms = 52; ms < 60; ms++)
    {
      fb_rig_do (rig, "seek %d500us", ms);
      g_assert_cmpfloat (fb_rig_get (rig, "V1999"), ==, ms + 1);
    }
}

static FbRig *
open_project (const char *path)
{
  FbRig *rig = fb_rig_new ("");

  g_assert_true (fb_engine_open (fb_rig_get_engine (rig), path, NULL));
  fb_engine_keep_history (fb_rig_get_engine (rig), path, FB_HISTORY_LIMITS);
  return rig;
}

static void
test_rows_are_renumbered (void)
{
  const char *path = fb_scratch_path ("busy.flyball");
  g_autoptr (FbRig) maker = make_plant (1, "1s"), rig = NULL;
  FbBranch *branch;
  sem_t bell;

  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (maker), path, NULL));
  rig = open_project (path);
  start_link (rig, &bell);
  write_all (rig, 1, 1);
  fb_rig_do (rig, "advance 2s");

  /* A second write at this time must not go to the old row of the first. */
  branch = fb_engine_get_journal (fb_rig_get_engine (rig))->current;
  branch->last_row = FB_MAX_ROW / 4;
  write_all (rig, 1, 1000);
  fb_engine_collect (fb_rig_get_engine (rig));
  g_assert_cmpuint (branch->last_row, <, 10);
  write_all (rig, 1, 10);
  fb_rig_do (rig, "advance 2s");
  write_all (rig, 1, 100);
  fb_rig_do (rig, "advance 3s");
  stop_link (rig, &bell);
  g_assert_true (fb_engine_checkpoint (fb_rig_get_engine (rig), NULL));
  fb_rig_free (rig);

  rig = open_project (path);
  fb_rig_do (rig, "seek 0\nadvance 5500ms");
  g_assert_cmpfloat (fb_rig_get (rig, "I.out"), ==, 2 * 1 + 2 * 10 + 100);
}

void
fb_add_busy_link_tests (void)
{
  g_test_add_func ("/links/busy/old-writes-are-forgotten", test_old_writes_are_forgotten);
  g_test_add_func ("/links/busy/rows-are-renumbered", test_rows_are_renumbered);
}
