/* A trend view's menus, each made as it opens. */
#include "ui/charts/fb-trend-view-private.h"
#include "ui/panes/fb-menus.h"

#include <glib/gi18n-lib.h>

static void
add_item (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

/* A submenu, or with no @label a section. Returns: (transfer none). */
static GMenu *
add_part (GMenu *menu, const char *label)
{
  g_autoptr (GMenu) part = g_menu_new ();

  (label != NULL ? g_menu_append_submenu : g_menu_append_section) (menu, label, G_MENU_MODEL (part));
  return part;
}

static void
add_choices (GMenu *menu, const char *action, const char *const *labels)
{
  for (int i = 0; labels[i] != NULL; i++)
    add_item (menu, labels[i], action, g_variant_new_int32 (i));
}

static void
fill_groups (FbTrendView *self, GMenu *menu)
{
  const FbModel *model = fb_session_get_model (self->session);
  GMenu *section = add_part (menu, NULL);

  for (const FbItem *trend = NULL; (trend = fb_model_next_of (model, FB_ITEM_TREND, trend));)
    {
      g_autofree char *label = fb_menu_escape (trend->name);

      add_item (section, label, "chart.trend", g_variant_new_uint32 (trend->id));
    }
  if (!(self->flags & FB_TREND_VIEW_EDITS))
    return;

  section = add_part (menu, NULL);
  g_menu_append (section, _ ("_New Trend"), "chart.new::trend");
  g_menu_append (section, _ ("New _Bar Chart"), "chart.new::bars");
  g_menu_append (section, _ ("_Rename…"), "chart.rename");
  g_menu_append (section, _ ("_Delete"), "chart.delete");
}

static void
fill_spans (FbTrendView *self, GMenu *menu)
{
  static const double spans_s[] = { 0.1, 2, 10, 30, 60, 120, 300, 600, 1800, 3600, 28800 };

  for (guint i = 0; i < G_N_ELEMENTS (spans_s); i++)
    {
      gint64 span_us = llround (spans_s[i] * G_USEC_PER_SEC);
      g_autofree char *label = fb_format_span (span_us, 3);

      add_item (menu, label, "chart.span", g_variant_new_int64 (span_us));
    }
  g_menu_append (add_part (menu, NULL), _ ("_Whole Run"), "chart.whole");
}

/* For the pens, and the stretch that is in view. */
static void
add_fitting (FbTrendView *self, GMenu *menu)
{
  const FbModel *model = fb_session_get_model (self->session);
  gint64 to_us = MIN (self->window.from_us + self->window.span_us, fb_trend_view_get_now (self));
  g_autoptr (GMenuItem) item = NULL;
  GVariantBuilder tags;

  if (fb_pens_count (self->pens) == 0 || to_us <= self->window.from_us)
    return;
  g_variant_builder_init (&tags, G_VARIANT_TYPE_STRING_ARRAY);
  for (int i = 0; i < fb_pens_count (self->pens); i++)
    {
      g_autofree char *tag = fb_model_dup_tag (model, fb_pens_get_variables (self->pens)[i]);

      if (tag != NULL)
        g_variant_builder_add (&tags, "s", tag);
    }
  item = g_menu_item_new (_ ("_Fit to This Stretch…"), NULL);
  g_menu_item_set_action_and_target (item, "win.fit-history", "(asxx)", &tags, self->window.from_us, to_us);
  g_menu_item_set_attribute (item, "hidden-when", "s", "action-disabled");
  g_menu_append_item (menu, item);
}

static void
fill_main (FbTrendView *self, GMenu *menu)
{
  GMenu *section, *exports;

  add_choices (add_part (menu, NULL), "chart.kind",
               (const char *[]){ _ ("_Trend"), _ ("_Bars"), _ ("X–_Y Plot"), NULL });

  section = add_part (menu, NULL);
  if (self->kind == FB_CHART_TREND)
    {
      add_choices (
          add_part (section, _ ("_Axes")), "chart.axes",
          (const char *[]){ _ ("_Automatic"), _ ("S_hared"), _ ("S_eparate"), _ ("S_tacked"), NULL });
      g_menu_append (section, _ ("_Markers"), "chart.markers");
      if (fb_trend_view_can_compare (self))
        fb_trend_view_fill_comparisons (self, add_part (section, _ ("_Compare With")));
      if (self->flags & FB_TREND_VIEW_LEGEND)
        g_menu_append (section, _ ("Draw a _Recording…"), "chart.draw-recording");
      if (self->measured != NULL)
        g_menu_append (section, _ ("Remo_ve the Recording"), "chart.remove-recording");
    }
  else if (self->kind == FB_CHART_BARS)
    add_choices (add_part (section, _ ("_Deviation")), "chart.reference",
                 (const char *[]){ _ ("_None"), _ ("From _Set Points"), _ ("From the _Mean"),
                                   _ ("From _Present Values"), NULL });

  section = add_part (menu, NULL);
  if (self->kind == FB_CHART_TREND && (self->flags & FB_TREND_VIEW_EDITS))
    add_fitting (self, section);
  g_menu_append (section, _ ("Open in a _Window"), "chart.open");
  exports = add_part (section, _ ("_Export"));
  g_menu_append (exports, _ ("Samples as _CSV…"), "chart.export::csv");
  g_menu_append (exports, _ ("Picture as _PNG…"), "chart.export::png");
  g_menu_append (exports, _ ("Drawing as _SVG…"), "chart.export::svg");
  g_menu_append (exports, _ ("Document as P_DF…"), "chart.export::pdf");
}

static void
create_menu (GtkMenuButton *button, gpointer user_data)
{
  FbTrendView *self = user_data;
  g_autoptr (GMenu) menu = g_menu_new ();

  (button == self->group_button     ? fill_groups
   : button == self->span_button    ? fill_spans
   : button == self->compare_button ? fb_trend_view_fill_comparisons
                                    : fill_main) (self, menu);
  fb_menu_give_to_button (menu, button,
                          gtk_widget_get_mapped (self->area) ? self->area : GTK_WIDGET (button));
}

void
fb_trend_view_add_menus (FbTrendView *self)
{
  gtk_menu_button_set_create_popup_func (self->group_button, create_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->span_button, create_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->compare_button, create_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->menu_button, create_menu, self, NULL);
}

void
fb_trend_view_pop_up_menu (FbTrendView *self, FbPoint point)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  fill_main (self, menu);
  if (self->kind != FB_CHART_BARS)
    fill_spans (self, add_part (add_part (menu, NULL), _ ("Time _Span")));
  fb_menu_pop_up (menu, GTK_BOX (self), self->area, point.x, point.y);
}
