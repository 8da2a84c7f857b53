#include "ui/tuning/fb-range-list.h"

#include "engine/tuning/fb-ranges.h"
#include "ui/operate/fb-parts.h"
#include "ui/tuning/fb-form-parts.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define REACH 10       /* a factor, on each side of the value */
#define LONGEST_S 60.0 /* for a time that is 0 */

static void
show_bounds (GtkWidget *row, double low, double high)
{
  const FbRange any = { NULL, -INFINITY, INFINITY };
  g_autofree char *low_text = fb_format_entry (fb_range_round (&any, low, 3));
  g_autofree char *high_text = fb_format_entry (fb_range_round (&any, high, 3));

  fb_set_field (row, "low", low_text);
  fb_set_field (row, "high", high_text);
}

static void
keep_within_port (const FbModel *model, FbRef variable, FbRange *range)
{
  const FbItem *item = fb_model_get (model, variable.id);

  for (int i = 0; item->kind == FB_ITEM_MODULE && i < item->n_bindings; i++)
    if (fb_ref_equal (fb_module_get_port (item, i), variable) && item->module.shape->ports[i].bounded)
      {
        range->low = MAX (range->low, item->module.shape->ports[i].least);
        range->high = MIN (range->high, item->module.shape->ports[i].most);
      }
}

static char *
dup_bounds (GtkWidget *row)
{
  g_autofree char *low = fb_dup_field (row, "low"), *high = fb_dup_field (row, "high");

  return g_strconcat (low, high, NULL);
}

/* Bounds that the user has typed are left alone. */
static void
propose_bounds (GtkWidget *entry, GtkWidget *row)
{
  const FbModel *model = fb_session_get_model (g_object_get_data (G_OBJECT (row), "session"));
  g_autofree char *tag = fb_dup_field (row, "tag"), *shown = dup_bounds (row);
  FbRange range = { NULL, -1, 1 };
  FbVariableInfo info;
  FbRef variable;

  if ((*shown && g_strcmp0 (shown, g_object_get_data (G_OBJECT (row), "proposed")) != 0) ||
      !fb_model_resolve (model, tag, &variable, NULL) || !fb_model_describe (model, variable, &info))
    return;

  if (info.low < info.high && isfinite (info.high - info.low))
    range = (FbRange){ NULL, info.low, info.high };
  else if (isnormal (info.value))
    range = (FbRange){ NULL, MIN (info.value / REACH, info.value * REACH),
                       MAX (info.value / REACH, info.value * REACH) };
  else if (g_strcmp0 (info.unit, "s") == 0)
    range = (FbRange){ NULL, 0, LONGEST_S };
  keep_within_port (model, variable, &range);
  show_bounds (row, range.low, range.high);
  g_object_set_data_full (G_OBJECT (row), "proposed", dup_bounds (row), g_free);
}

static void
fill (GtkWidget *row, gpointer session)
{
  GtkWidget *line = fb_add_box (row, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  GtkWidget *tag = fb_add_tag_field (line, "tag", _ ("Coefficient"), session, FB_NAMES_COEFFICIENTS);

  fb_add_number_field (line, "low", _ ("From"), NULL);
  fb_add_number_field (line, "high", _ ("To"), NULL);
  g_object_set_data (G_OBJECT (row), "session", session);
  g_signal_connect (tag, "changed", G_CALLBACK (propose_bounds), row);
}

GtkWidget *
fb_add_range_list (GtkWidget *box, FbSession *session)
{
  GtkWidget *list =
      fb_add_rows (box, "range", _ ("Vary"), _ ("Add a Coefficient"), FB_MAX_RANGES, fill, session);

  fb_rows_add (list);
  return list;
}

void
fb_range_list_set (GtkWidget *list, const GArray *ranges)
{
  fb_rows_clear (list);
  for (guint i = 0; i < MIN (ranges->len, FB_MAX_RANGES); i++)
    {
      const FbRange *range = &g_array_index (ranges, FbRange, i);
      GtkWidget *row = fb_rows_add (list);

      fb_set_field (row, "tag", range->tag);
      show_bounds (row, range->low, range->high);
    }
}

GArray *
fb_range_list_read (GtkWidget *list, GError **error)
{
  g_autoptr (GArray) ranges = fb_ranges_new ();

  for (GtkWidget *row = gtk_widget_get_first_child (list); row; row = gtk_widget_get_next_sibling (row))
    {
      g_autofree char *tag = fb_dup_field (row, "tag");
      double low = NAN, high = NAN;

      if (*tag == '\0')
        continue;
      if (!fb_read_field (row, "low", &low, error) || !fb_read_field (row, "high", &high, error))
        {
          g_prefix_error (error, "%s: ", tag);
          return NULL;
        }
      fb_ranges_add (ranges, tag, low, high);
    }
  if (ranges->len > 0)
    return g_steal_pointer (&ranges);
  fb_refuse (error, _ ("Choose a coefficient to vary."));
  return NULL;
}
