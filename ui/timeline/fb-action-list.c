#include "engine/session/fb-ask-timeline.h"
#include "engine/session/fb-session-questions.h"
#include "ui/timeline/fb-seeker.h"
#include "ui/timeline/fb-timeline.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

struct _FbActionList
{
  GtkBox parent_instance;

  GtkStack *stack;
  GtkLabel *earlier;
  GtkListBox *list;
  GtkAdjustment *adjustment;

  FbSession *session; /* NULL once disposed */
  FbSeeker *seeker;
  FbInquiry *inquiry; /* while it is shown */
  GPtrArray *entries; /* of FB_ENTRY_TYPE, one for each row */
  guint n_earlier;
  gboolean is_at_end; /* so it scrolls on as rows come */
};

G_DEFINE_FINAL_TYPE (FbActionList, fb_action_list, GTK_TYPE_BOX)

static gint64
get_time_us (FbActionList *self, guint index)
{
  gint64 time_us;

  g_variant_get_child (g_ptr_array_index (self->entries, index), 0, "x", &time_us);
  return time_us;
}

/* ---- Rows ---- */

static GtkWidget *
add_label (GtkWidget *grid, const char *text, const char *style, int column, int row)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", column > 0, "ellipsize",
                    column > 0 ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);

  gtk_widget_add_css_class (label, style);
  gtk_grid_attach (GTK_GRID (grid), label, column, row, 1, 1);
  return label;
}

static void
add_row (FbActionList *self, GVariant *entry)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 10, NULL);
  g_autofree char *clock = NULL, *tooltip = NULL;
  const char *line, *detail;
  gint64 time_us;

  g_variant_get (entry, "(x&s&s)", &time_us, &line, &detail);
  clock = fb_format_clock (time_us, 0);
  tooltip = g_strjoin ("\n", line, *detail != '\0' ? detail : NULL, NULL);
  gtk_widget_add_css_class (add_label (grid, clock, "numeric", 0, 0), "dim-label");
  add_label (grid, line, "line", 1, 0);
  if (*detail != '\0')
    gtk_widget_add_css_class (add_label (grid, detail, "caption", 1, 1), "dim-label");
  gtk_widget_set_tooltip_text (grid, tooltip);
  gtk_list_box_append (self->list, grid);
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (grid)),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, line, -1);
  g_ptr_array_add (self->entries, g_variant_ref (entry));
}

static void
remove_row (FbActionList *self, guint index)
{
  gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, (int) index)));
  g_ptr_array_remove_index (self->entries, index);
}

/* Of those at the plant's very time, which are about to be done, one that was clicked stays marked. */
static void
mark_replayed (FbActionList *self)
{
  GtkListBoxRow *row = NULL, *marked = gtk_list_box_get_selected_row (self->list);
  gint64 now_us = fb_seeker_get_time_us (self->seeker);
  graphene_rect_t bounds;

  if (fb_session_get_status (self->session)->is_replaying || fb_seeker_is_busy (self->seeker))
    for (guint i = self->entries->len; row == NULL && i-- > 0;)
      if (get_time_us (self, i) <= now_us)
        row = gtk_list_box_get_row_at_index (self->list, (int) i);
  if (row == marked ||
      (row != NULL && marked != NULL && get_time_us (self, gtk_list_box_row_get_index (marked)) == now_us))
    return;

  gtk_list_box_select_row (self->list, row);
  if (row != NULL &&
      gtk_widget_compute_bounds (GTK_WIDGET (row), gtk_widget_get_parent (GTK_WIDGET (self->list)), &bounds))
    gtk_adjustment_clamp_page (self->adjustment, bounds.origin.y, bounds.origin.y + 2 * bounds.size.height);
}

/* Rows that are still right are kept, with their focus. */
static void
on_answer (GVariant *answer, gpointer user_data)
{
  FbActionList *self = user_data;
  g_autoptr (GVariant) entries = NULL;
  g_autofree char *earlier = NULL;
  guint count, n_given;

  g_variant_get (answer, "(u@a" FB_ENTRY_TYPE ")", &count, &entries);
  n_given = (guint) g_variant_n_children (entries);
  for (; self->n_earlier < count - n_given && self->entries->len > 0; self->n_earlier++)
    remove_row (self, 0);
  self->n_earlier = count - n_given;

  while (self->entries->len > n_given)
    remove_row (self, self->entries->len - 1);
  for (guint i = 0; i < n_given; i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (entries, i);

      if (i < self->entries->len && g_variant_equal (entry, g_ptr_array_index (self->entries, i)))
        continue;
      while (self->entries->len > i)
        remove_row (self, self->entries->len - 1);
      add_row (self, entry);
    }

  earlier = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u earlier action is on the timeline.",
                                          "%u earlier actions are on the timeline.", self->n_earlier),
                             self->n_earlier);
  gtk_label_set_text (self->earlier, earlier);
  gtk_widget_set_visible (GTK_WIDGET (self->earlier), self->n_earlier > 0);
  gtk_stack_set_visible_child_name (self->stack, count > 0 ? "list" : "empty");
  mark_replayed (self);
}

static void
on_row_activated (FbActionList *self, GtkListBoxRow *row)
{
  fb_seeker_seek (self->seeker, fb_session_get_status (self->session)->branch,
                  get_time_us (self, gtk_list_box_row_get_index (row)));
}

static void
on_sought (const char *refusal, gpointer user_data)
{
  if (refusal != NULL)
    gtk_widget_activate_action (user_data, "win.toast", "s", refusal);
  mark_replayed (user_data);
}

static void
on_scrolled (FbActionList *self)
{
  self->is_at_end =
      gtk_adjustment_get_value (self->adjustment) + gtk_adjustment_get_page_size (self->adjustment) >=
      gtk_adjustment_get_upper (self->adjustment) - 1;
}

/* The list grows while it is laid out, and a viewport does not follow a value that is set then. */
static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  GtkAdjustment *adjustment = FB_ACTION_LIST (widget)->adjustment;

  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
  return G_SOURCE_REMOVE;
}

static void
on_grown (FbActionList *self)
{
  if (self->is_at_end && self->session != NULL && !fb_session_get_status (self->session)->is_replaying)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
}

/* ---- The object ---- */

GtkWidget *
fb_action_list_new (FbSession *session)
{
  FbActionList *self = g_object_new (FB_TYPE_ACTION_LIST, NULL);

  self->session = g_object_ref (session);
  self->seeker = fb_seeker_new (session, on_sought, self);
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (mark_replayed), self);
  return GTK_WIDGET (self);
}

static void
fb_action_list_map (GtkWidget *widget)
{
  FbActionList *self = FB_ACTION_LIST (widget);

  GTK_WIDGET_CLASS (fb_action_list_parent_class)->map (widget);
  self->inquiry = fb_inquiry_new (
      self->session, FB_ASK_ENTRIES,
      g_variant_new ("(uxxi)", FB_LANE_ACTIONS, (gint64) 0, G_MAXINT64, -FB_MOST_ENTRIES), on_answer, self);
}

static void
fb_action_list_unmap (GtkWidget *widget)
{
  g_clear_pointer (&FB_ACTION_LIST (widget)->inquiry, fb_inquiry_free);
  GTK_WIDGET_CLASS (fb_action_list_parent_class)->unmap (widget);
}

static void
fb_action_list_dispose (GObject *object)
{
  FbActionList *self = FB_ACTION_LIST (object);

  if (self->session != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->session, self);
      g_signal_handlers_disconnect_by_data (self->adjustment, self);
    }
  g_clear_pointer (&self->inquiry, fb_inquiry_free);
  g_clear_pointer (&self->seeker, fb_seeker_free);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_ACTION_LIST);
  G_OBJECT_CLASS (fb_action_list_parent_class)->dispose (object);
}

static void
fb_action_list_class_init (FbActionListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_action_list_dispose;
  widget_class->map = fb_action_list_map;
  widget_class->unmap = fb_action_list_unmap;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/timeline/fb-action-list.ui");
  gtk_widget_class_bind_template_child (widget_class, FbActionList, stack);
  gtk_widget_class_bind_template_child (widget_class, FbActionList, earlier);
  gtk_widget_class_bind_template_child (widget_class, FbActionList, list);
  gtk_widget_class_bind_template_child (widget_class, FbActionList, adjustment);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_scrolled);
  gtk_widget_class_bind_template_callback (widget_class, on_grown);
}

static void
fb_action_list_init (FbActionList *self)
{
  self->entries = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  self->is_at_end = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
}
