#include "engine/exchange/fb-playback.h"

#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define PREFIX "PLAY-"

typedef struct
{
  const FbModel *model;
  GString *text;
  char *name; /* the last that was given */
} Printer;

static gboolean
is_played_by (const FbItem *item, const char *algorithm)
{
  return item != NULL && item->kind == FB_ITEM_MODULE && g_str_has_prefix (item->name, PREFIX) &&
         g_str_equal (item->module.shape->algorithm->name, algorithm);
}

gboolean
fb_item_is_player (const FbItem *item)
{
  return is_played_by (item, "TimeTable");
}

static void
begin_module (Printer *self, const char *algorithm, const FbItem *beside)
{
  const FbItem *sheet = fb_model_get (self->model, beside->parent);

  do
    {
      g_autofree char *last = self->name;

      self->name = last != NULL ? fb_name_count_up (last) : g_strdup (PREFIX "1");
    }
  while (fb_model_find (self->model, self->name) != NULL);
  g_string_append_printf (self->text, "module %s %s", self->name, algorithm);
  if (sheet != NULL && sheet->kind == FB_ITEM_SHEET)
    fb_append_text (self->text, "sheet", sheet->name);
}

static gint64
get_time_us (const FbRecording *recording, guint row)
{
  return llround (recording->times_s[row] * G_USEC_PER_SEC);
}

/* Only the changes. Of the values at one time, the last counts. */
static gboolean
append_points (GString *text, const FbRecording *recording, const FbRecordingColumn *column, gint64 start_us,
               GError **error)
{
  char time[FB_NUMBER_SIZE], number[FB_NUMBER_SIZE];
  double value = NAN, written = NAN;
  guint n_points = 0;

  g_string_append (text, " between=stairs points=\"");
  for (guint row = 0; row < recording->n_rows; row++)
    {
      gint64 time_us = get_time_us (recording, row);

      value = isnan (column->values[row]) ? value : column->values[row];
      if (isnan (value) || value == written ||
          (row + 1 < recording->n_rows && get_time_us (recording, row + 1) == time_us))
        continue;
      if (n_points == FB_MAX_PLAYED_CHANGES)
        return fb_refuse (error,
                          _ ("“%s” changes more than %d times, which is too many to play. Export a shorter "
                             "stretch, or fewer samples."),
                          column->name, FB_MAX_PLAYED_CHANGES);
      g_string_append_printf (text, "%s%s:%s", n_points++ > 0 ? " " : "",
                              fb_format_duration (time, start_us + time_us),
                              fb_format_number (number, value));
      written = value;
    }
  g_string_append_c (text, '"');
  return TRUE;
}

static gboolean
check_target (const FbModel *model, FbRef variable, const char *tag, const FbVariableInfo *info,
              GError **error)
{
  const FbItem *writer = fb_model_get (model, info->writer.id);

  if (info->type == FB_FLUID)
    return fb_refuse (error, _ ("“%s” takes a pipe. Play the pressure into a Boundary instead."), tag);
  if (fb_model_get (model, variable.id)->scope != FB_SCOPE_PLANT)
    return fb_refuse (error, _ ("“%s” is inside a composite. Play into a port of the instance instead."),
                      tag);
  return writer == NULL || fb_refuse (error,
                                      _ ("“%s” is written by %s, and can have only one writer. Choose an "
                                         "input, or disconnect it first."),
                                      tag, writer->name);
}

static gboolean
print_player (Printer *self, const FbRecording *recording, const FbRecordingColumn *column, FbRef variable,
              gint64 start_us, GError **error)
{
  const FbItem *item = fb_model_get (self->model, variable.id);
  g_autofree char *tag = fb_model_dup_tag (self->model, variable);
  g_autofree char *desc =
      g_strdup_printf (_ ("%s from %s, into %s"), column->name,
                       recording->title != NULL ? recording->title : _ ("a recording"), tag);
  FbVariableInfo info;

  fb_model_describe (self->model, variable, &info);
  if (!check_target (self->model, variable, tag, &info, error))
    return FALSE;
  begin_module (self, "TimeTable", item);
  fb_append_text (self->text, "desc", desc);
  if (!append_points (self->text, recording, column, start_us, error))
    return FALSE;
  if (info.type != FB_REAL)
    {
      g_autofree char *source = g_strconcat (self->name, ".out", NULL);

      g_string_append_c (self->text, '\n');
      begin_module (self, info.type == FB_BOOL ? "ToBool" : "ToInt", item);
      fb_append_text (self->text, "in", source);
    }
  if (variable.port == 0)
    g_string_append_printf (self->text, " out=%s\n", tag);
  else
    g_string_append_printf (self->text, "\nconnect %s.out %s\n", self->name, tag);
  return TRUE;
}

char *
fb_playback_print (const FbModel *model, const FbRecording *recording, const FbPlayedColumn *columns,
                   guint n_columns, gint64 start_us, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree FbRef *variables = g_new (FbRef, n_columns);
  Printer self = { model, text };
  gboolean is_sound =
      start_us + get_time_us (recording, recording->n_rows - 1) <= FB_MAX_TIME_US ||
      fb_refuse (error, _ ("The recording would end after the clock does. Start it earlier."));

  for (guint i = 0; is_sound && i < n_columns; i++)
    {
      is_sound = fb_model_resolve (model, columns[i].tag, &variables[i], error);
      for (guint other = 0; is_sound && other < i; other++)
        if (fb_ref_equal (variables[other], variables[i]))
          is_sound = fb_refuse (error, _ ("Two columns would write “%s”. Choose one."), columns[i].tag);
      is_sound = is_sound && print_player (&self, recording, &recording->columns[columns[i].column],
                                           variables[i], start_us, error);
    }
  g_free (self.name);
  return is_sound ? g_string_free (g_steal_pointer (&text), FALSE) : NULL;
}

char *
fb_playback_print_stop (const FbModel *model, const FbItem *player)
{
  GString *text = g_string_append (g_string_new ("delete "), player->name);

  for (guint i = 0; i < player->n_users; i++)
    {
      const FbItem *user = fb_model_get (model, player->users[i]);

      if (is_played_by (user, "ToBool") || is_played_by (user, "ToInt"))
        g_string_append_printf (text, " %s", user->name);
    }
  return g_string_free (text, FALSE);
}
