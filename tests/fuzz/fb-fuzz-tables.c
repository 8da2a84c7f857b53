/* Each table is read as a tag list, as a recording and as the maps of two kinds of link. */
#include "engine/commands/fb-apply.h"
#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-map-list.h"
#include "engine/exchange/fb-playback.h"
#include "engine/exchange/fb-tag-list.h"
#include "tests/fuzz/fb-fuzz.h"

static FbModel *
get_model (void)
{
  static FbModel *model;

  if (model == NULL)
    {
      g_autofree char *plant = fb_fuzz_print_plant ();

      model = fb_model_new_from_text (plant, NULL);
    }
  return model;
}

/* What is proposed can be carried out. Returns: (transfer full) (nullable): the edit, to be undone. */
static FbEdit *
accept (const FbProposal *proposal)
{
  g_autoptr (GError) error = NULL;
  FbEdit *edit;

  for (guint i = 0; proposal != NULL && i < proposal->findings->len; i++)
    g_assert_true (g_utf8_validate (((FbFinding *) proposal->findings->pdata[i])->text, -1, NULL));
  if (proposal == NULL || proposal->commands == NULL)
    return NULL;
  edit = fb_apply_text (get_model (), proposal->commands, &error);
  g_assert_no_error (error);
  return edit;
}

static void
read_tags (const char *text)
{
  g_autoptr (FbTagList) list = fb_tag_list_parse (text, NULL), again = NULL;
  g_autoptr (FbProposal) proposal = list != NULL ? fb_tag_list_propose (list, get_model ()) : NULL;
  g_autoptr (FbEdit) edit = accept (proposal);
  g_autofree char *printed = NULL;

  if (edit == NULL)
    return;
  printed = fb_tag_list_print (get_model ());
  again = fb_tag_list_parse (printed, NULL);
  g_assert_nonnull (again);
}

static void
read_maps (const char *text, const char *name)
{
  FbId link = fb_model_find (get_model (), name)->id;
  g_autoptr (FbProposal) proposal = fb_map_list_propose (text, get_model (), link, NULL);
  g_autoptr (FbEdit) edit = accept (proposal);

  if (edit != NULL)
    g_free (fb_map_list_print (get_model (), fb_model_get (get_model (), link)));
}

static void
read_recording (const char *text, FbDateOrder order)
{
  g_autoptr (FbRecording) recording =
      fb_recording_parse (text, &(FbRecordingOptions){ .date_order = order }, NULL, NULL);
  g_autofree char *commands = NULL;
  int column;

  if (recording == NULL)
    return;
  g_assert_true (recording->n_rows > 0 && recording->times_s[0] == 0);
  for (guint row = 1; row < recording->n_rows; row++)
    g_assert_true (isfinite (recording->times_s[row]) &&
                   recording->times_s[row] >= recording->times_s[row - 1]);
  for (guint i = 0; i < recording->n_columns; i++)
    g_assert_true (g_utf8_validate (recording->columns[i].name, -1, NULL) &&
                   g_utf8_validate (recording->columns[i].unit, -1, NULL));
  column = fb_recording_find_column (recording, "2", NULL);
  if (column >= 0)
    commands =
        fb_playback_print (get_model (), recording, &(FbPlayedColumn){ (guint) column, "SP" }, 1, 0, NULL);
}

static void
run (const guint8 *data, gsize size, const char *unused)
{
  g_autofree char *path = fb_fuzz_dup_path ("table.csv"), *text = NULL;
  g_autoptr (GFile) file = g_file_new_for_path (path);

  fb_fuzz_write (path, data, size);
  text = fb_csv_load (file, NULL, NULL, NULL);
  if (text == NULL && (text = fb_csv_load (file, "GB18030", NULL, NULL)) == NULL)
    return;
  read_tags (text);
  read_maps (text, size % 2 == 0 ? "PLC" : "HALL");
  read_recording (text, (FbDateOrder) (size % 4));
}

static void
sow (GPtrArray *seeds, GPtrArray *lines)
{
  g_autofree char *text = fb_fuzz_read_source ("tests/fuzz/seeds/tables.txt");
  g_auto (GStrv) tables = g_strsplit (text, "\n\n", -1), rows = g_strsplit (text, "\n", -1);

  for (char **table = tables; *table != NULL; table++)
    fb_fuzz_add_text (seeds, g_strdup (*table));
  for (char **row = rows; *row != NULL; row++)
    g_ptr_array_add (lines, g_strdup (*row));
}

const FbFuzzTarget fb_fuzz_tables = { "tables", run, sow };
