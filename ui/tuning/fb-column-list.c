#include "ui/tuning/fb-column-list.h"

#include "engine/exchange/fb-playback.h"
#include "engine/tuning/fb-fit.h"
#include "ui/operate/fb-parts.h"
#include "ui/recordings/fb-column-tag.h"
#include "ui/tuning/fb-form-parts.h"

#include <glib/gi18n-lib.h>

static const FbRecordingColumn *
get_column (const FbRecording *recording, guint position)
{
  for (guint i = 0; recording && i < recording->n_columns; i++)
    if (recording->columns[i].n_values > 0 && position-- == 0)
      return &recording->columns[i];
  return NULL;
}

const FbRecordingColumn *
fb_columns_get (const FbColumns *self, GtkDropDown *choice)
{
  return get_column (self->recording, gtk_drop_down_get_selected (choice));
}

gboolean
fb_columns_set_recording (FbColumns *self, FbRecording *recording)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint n_before = g_list_model_get_n_items (G_LIST_MODEL (self->names));
  gboolean differs = FALSE;

  fb_recording_ref (recording);
  g_clear_pointer (&self->recording, fb_recording_unref);
  self->recording = recording;
  for (guint i = 0; i < recording->n_columns; i++)
    if (recording->columns[i].n_values > 0)
      {
        differs |=
            g_strcmp0 (gtk_string_list_get_string (self->names, names->len), recording->columns[i].name) != 0;
        g_ptr_array_add (names, recording->columns[i].name);
      }
  if (!differs && names->len == n_before)
    return FALSE;
  g_ptr_array_add (names, NULL);
  gtk_string_list_splice (self->names, 0, n_before, (const char *const *) names->pdata);
  return TRUE;
}

static void
fill (GtkWidget *row, gpointer data)
{
  FbColumns *columns = data;
  GtkWidget *line = fb_add_box (row, GTK_ORIENTATION_HORIZONTAL, 6, NULL);

  gtk_box_set_homogeneous (GTK_BOX (line), TRUE);
  fb_add_list_field (line, "column", _ ("Column"), columns->names);
  fb_add_tag_field (line, "tag", _ ("Tag"), columns->session, FB_NAMES_TAGS);
}

GtkWidget *
fb_add_column_list (GtkWidget *box, FbColumns *columns, gboolean drives)
{
  GtkWidget *list =
      fb_add_rows (box, drives ? "drive" : "match", drives ? _ ("Drive") : _ ("Match"),
                   drives ? _ ("Add a Column That Drives the Model") : _ ("Add a Column to Match"),
                   FB_MAX_FIT_COLUMNS, fill, columns);

  fb_rows_add (list);
  return list;
}

/* A tag that a recording is played into is still an input of the model. */
static gboolean
is_input (const FbModel *model, const FbVariableInfo *info)
{
  return info->writer.id == 0 || fb_item_is_player (fb_model_get (model, info->writer.id));
}

void
fb_column_list_propose (GtkWidget *list, const FbColumns *columns, gboolean drives)
{
  const FbModel *model = fb_session_get_model (columns->session);
  guint n = g_list_model_get_n_items (G_LIST_MODEL (columns->names));

  fb_rows_clear (list);
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *tag = NULL;
      FbVariableInfo info;
      FbRef variable;
      GtkWidget *row;

      if (!fb_find_column_tag (model, gtk_string_list_get_string (columns->names, i), &variable) ||
          !fb_model_describe (model, variable, &info) || is_input (model, &info) != drives ||
          !(row = fb_rows_add (list)))
        continue;
      tag = fb_model_dup_tag (model, variable);
      gtk_drop_down_set_selected (fb_find_field (row, "column"), i);
      fb_set_field (row, "tag", tag);
    }
  if (!gtk_widget_get_first_child (list))
    gtk_drop_down_set_selected (fb_find_field (fb_rows_add (list), "column"), drives || n < 2 ? 0 : 1);
}

static void
column_clear (gpointer data)
{
  g_free ((char *) ((FbFitColumn *) data)->tag);
}

GArray *
fb_column_list_read (GtkWidget *list, const FbColumns *columns)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (FbFitColumn));

  g_array_set_clear_func (pairs, column_clear);
  for (GtkWidget *row = gtk_widget_get_first_child (list); row; row = gtk_widget_get_next_sibling (row))
    {
      const FbRecordingColumn *column = fb_columns_get (columns, fb_find_field (row, "column"));
      g_autofree char *tag = fb_dup_field (row, "tag");

      if (column && *tag)
        g_array_append_vals (pairs, &(FbFitColumn){ g_steal_pointer (&tag), column->values }, 1);
    }
  return pairs;
}
