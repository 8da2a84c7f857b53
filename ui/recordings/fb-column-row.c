#include "ui/recordings/fb-column-row.h"

#include "widgets-lib/fb-format.h"
#include "widgets-lib/fb-palette.h"

#include <glib/gi18n-lib.h>

#define PICTURE_WIDTH 110
#define PICTURE_HEIGHT 30

/* The extremes for each pixel of the picture; `min` is above `max` where there is no value. */
typedef struct
{
  struct
  {
    double min, max;
  } whole, pixels[PICTURE_WIDTH];
} Outline;

static Outline *
outline_new (const FbRecording *recording, const double *values)
{
  Outline *self = g_new (Outline, 1);
  double length_s = recording->times_s[recording->n_rows - 1];

  self->whole.min = INFINITY;
  self->whole.max = -INFINITY;
  for (int x = 0; x < PICTURE_WIDTH; x++)
    self->pixels[x] = self->whole;
  for (guint row = 0; row < recording->n_rows; row++)
    if (!isnan (values[row]))
      {
        int x = length_s > 0 ? (int) (recording->times_s[row] / length_s * (PICTURE_WIDTH - 1)) : 0;

        self->pixels[x].min = MIN (self->pixels[x].min, values[row]);
        self->pixels[x].max = MAX (self->pixels[x].max, values[row]);
        self->whole.min = MIN (self->whole.min, values[row]);
        self->whole.max = MAX (self->whole.max, values[row]);
      }
  return self;
}

static double
get_y (const Outline *self, double value, int height)
{
  double reach = self->whole.max / 2 - self->whole.min / 2;

  return height - 1.5 - (height - 3) * (reach > 0 ? (value / 2 - self->whole.min / 2) / reach : 0.5);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  const Outline *self = user_data;
  double x, y = 0;

  for (int i = 0; i < PICTURE_WIDTH; i++)
    if (self->pixels[i].min <= self->pixels[i].max)
      {
        double top = get_y (self, self->pixels[i].max, height),
               bottom = get_y (self, self->pixels[i].min, height);

        cairo_get_current_point (cr, &x, &y);
        cairo_line_to (cr, i + 0.5, y < (top + bottom) / 2 ? top : bottom);
        cairo_line_to (cr, i + 0.5, y < (top + bottom) / 2 ? bottom : top);
      }
  fb_set_colour (
      cr, fb_palette_get_ink (0, adw_style_manager_get_dark (adw_style_manager_get_default ())).colour);
  cairo_set_line_width (cr, 1.3);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke (cr);
}

static char *
describe (const FbRecording *recording, const FbRecordingColumn *column, const Outline *outline)
{
  g_autofree char *min = fb_format_reading ((FbReading){ outline->whole.min }, FB_REAL, NULL);
  g_autofree char *max = fb_format_reading ((FbReading){ outline->whole.max }, FB_REAL,
                                            *column->unit != '\0' ? column->unit : NULL);
  GString *text = g_string_new (NULL);

  if (outline->whole.min < outline->whole.max)
    g_string_printf (text, _ ("%s to %s"), min, max);
  else
    g_string_printf (text, _ ("Always %s"), max);
  if (column->n_values < recording->n_rows)
    g_string_append_printf (g_string_append (text, " · "), _ ("%u left out"),
                            recording->n_rows - column->n_values);
  return g_string_free (text, FALSE);
}

GtkWidget *
fb_column_row_new (const FbRecording *recording, guint column, GtkWidget *suffix)
{
  const FbRecordingColumn *shown = &recording->columns[column];
  Outline *outline = outline_new (recording, shown->values);
  g_autofree char *title = g_markup_escape_text (shown->name, -1);
  g_autofree char *words = describe (recording, shown, outline);
  g_autofree char *subtitle = g_markup_escape_text (words, -1);
  g_autofree char *number = g_strdup_printf ("%u", column + 1);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, "title-lines",
                                    1, "subtitle-lines", 1, "name", shown->name, "focusable", FALSE, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", number, "width-chars", 2, "css-classes",
                                   (const char *[]){ "dim-label", "numeric", NULL }, NULL);
  GtkWidget *picture =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", PICTURE_WIDTH, "content-height", PICTURE_HEIGHT,
                    "valign", GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (picture), draw, outline, g_free);
  adw_action_row_add_prefix (row, label);
  adw_action_row_add_suffix (row, picture);
  if (suffix != NULL)
    {
      gtk_widget_set_valign (suffix, GTK_ALIGN_CENTER);
      adw_action_row_add_suffix (row, suffix);
    }
  return GTK_WIDGET (row);
}
