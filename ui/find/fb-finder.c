#include "ui/find/fb-finder.h"

#include "ui/fb-glyph-icon.h"
#include "ui/find/fb-result.h"
#include "ui/find/fb-session-catalog.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define MAX_RESULTS 40
#define PAGE 7 /* rows */

/* The rows are made once and filled again at each key. */
typedef struct
{
  GtkWidget *row, *glyph, *icon, *title, *detail, *value, *kind;
} Row;

struct _FbFinder
{
  AdwWindow parent_instance;

  GtkEditable *entry;
  GtkStack *stack;
  GtkListBox *list;
  GtkAdjustment *scroll;
  GtkLabel *count, *open_label;
  Row rows[MAX_RESULTS];

  FbSession *session;
  FbWatch *watch;
  GMenuModel *actions;
  GPtrArray *results;
};

G_DEFINE_FINAL_TYPE (FbFinder, fb_finder, ADW_TYPE_WINDOW)

static const struct
{
  const char *action;
  GdkModifierType modifiers; /* with Enter */
} verbs[FB_N_VERBS] = {
  [FB_VERB_OPEN] = { "finder.open", 0 },
  [FB_VERB_TREND] = { "finder.trend", GDK_CONTROL_MASK },
  [FB_VERB_WATCH] = { "finder.watch", GDK_ALT_MASK },
  [FB_VERB_USES] = { "finder.uses", GDK_SHIFT_MASK },
};

static int
get_selected (FbFinder *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  return row != NULL && self->results != NULL ? gtk_list_box_row_get_index (row) : -1;
}

static const FbResult *
get_result (FbFinder *self, int index)
{
  return index >= 0 && index < (int) self->results->len ? g_ptr_array_index (self->results, index) : NULL;
}

static void
on_selected (FbFinder *self)
{
  const FbResult *result = get_result (self, get_selected (self));

  for (int verb = 0; verb < FB_N_VERBS; verb++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), verbs[verb].action,
                                   result != NULL && result->actions[verb] != NULL);
  gtk_label_set_text (self->open_label, result != NULL ? result->open_label : _ ("Show"));
}

static void
show_values (gpointer user_data)
{
  FbFinder *self = user_data;

  for (guint i = 0; i < self->results->len; i++)
    {
      FbRef variable = get_result (self, (int) i)->variable;
      g_autofree char *text = NULL;
      FbVariableInfo info;

      if (fb_model_describe (fb_session_get_model (self->session), variable, &info))
        text = fb_format_reading (fb_session_read (self->session, variable), info.type, info.unit);
      gtk_inscription_set_text (GTK_INSCRIPTION (self->rows[i].value), text);
    }
}

static void
fill_row (const Row *row, const FbResult *result)
{
  g_autofree char *detail = g_strdup (result->detail != NULL ? result->detail : "");

  fb_glyph_icon_set_algorithm (FB_GLYPH_ICON (row->glyph), result->picture);
  gtk_image_set_from_icon_name (GTK_IMAGE (row->icon), result->icon);
  gtk_widget_set_visible (row->glyph, result->picture != NULL);
  gtk_widget_set_visible (row->icon, result->picture == NULL);
  gtk_label_set_text (GTK_LABEL (row->title), result->title);
  gtk_inscription_set_text (GTK_INSCRIPTION (row->detail), g_strdelimit (detail, "\r\n", ' '));
  gtk_widget_set_visible (row->value, result->variable.id != 0);
  gtk_label_set_text (GTK_LABEL (row->kind), result->kind);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row->row), GTK_ACCESSIBLE_PROPERTY_LABEL, result->title,
                                  -1);
}

static void
select_result (FbFinder *self, int index)
{
  GtkWidget *row = self->rows[CLAMP (index, 0, MAX ((int) self->results->len - 1, 0))].row;
  graphene_rect_t bounds;

  gtk_list_box_select_row (self->list, self->results->len > 0 ? GTK_LIST_BOX_ROW (row) : NULL);
  if (index <= 0)
    gtk_adjustment_set_value (self->scroll, 0);
  else if (gtk_widget_compute_bounds (row, GTK_WIDGET (self->list), &bounds))
    gtk_adjustment_clamp_page (self->scroll, bounds.origin.y, bounds.origin.y + bounds.size.height + 12);
  on_selected (self);
}

static void
search (FbFinder *self)
{
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));
  FbRef variables[MAX_RESULTS];
  guint n_found, n_variables = 0;
  g_autofree char *count = NULL;

  if (parent == NULL)
    return;
  g_clear_pointer (&self->results, g_ptr_array_unref);
  self->results =
      fb_results_find (fb_session_get_catalog (self->session), self->actions, G_ACTION_GROUP (parent),
                       gtk_editable_get_text (self->entry), MAX_RESULTS, &n_found);
  for (int i = 0; i < MAX_RESULTS; i++)
    {
      const FbResult *result = get_result (self, i);

      gtk_widget_set_visible (self->rows[i].row, result != NULL);
      if (result != NULL)
        fill_row (&self->rows[i], result);
      if (result != NULL && result->variable.id != 0)
        variables[n_variables++] = result->variable;
    }
  fb_watch_set_variables (self->watch, variables, n_variables);
  show_values (self);

  if (n_found > MAX_RESULTS)
    count = g_strdup_printf (_ ("Best %d of %u"), MAX_RESULTS, n_found);
  gtk_label_set_text (self->count, count != NULL ? count : "");
  gtk_stack_set_visible_child_name (self->stack, self->results->len > 0 ? "results" : "none");
  select_result (self, 0);
}

static void
on_model_changed (FbFinder *self)
{
  int selected = get_selected (self);

  search (self);
  select_result (self, selected);
}

static void
on_verb (GtkWidget *widget, const char *name, GVariant *unused)
{
  FbFinder *self = FB_FINDER (widget);
  g_autoptr (GPtrArray) results = g_ptr_array_ref (self->results); /* they outlive the window */
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));
  const FbResult *result = get_result (self, get_selected (self));
  int verb = 0;

  while (!g_str_equal (verbs[verb].action, name))
    verb++;
  gtk_window_destroy (GTK_WINDOW (self));
  gtk_widget_activate_action_variant (GTK_WIDGET (parent), result->actions[verb], result->targets[verb]);
}

static void
on_row_activated (FbFinder *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "finder.open", NULL);
}

/* The focus stays in the entry. An input method sees its keys before this does. */
static gboolean
on_key (FbFinder *self, guint key, guint code, GdkModifierType state)
{
  int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up) +
             PAGE * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));

  if (step != 0)
    select_result (self, get_selected (self) + step);
  for (int verb = 0; (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && verb < FB_N_VERBS; verb++)
    if (verb != FB_VERB_OPEN && (state & gtk_accelerator_get_default_mod_mask ()) == verbs[verb].modifiers)
      {
        gtk_widget_activate_action (GTK_WIDGET (self), verbs[verb].action, NULL);
        return TRUE;
      }
  return step != 0;
}

static GtkWidget *
add_cell (GtkWidget *box, GtkWidget *cell, const char *css_class)
{
  gtk_widget_set_valign (cell, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (cell, css_class);
  gtk_box_append (GTK_BOX (box), cell);
  return cell;
}

static GtkWidget *
inscription_new (float xalign, guint min_chars)
{
  return g_object_new (GTK_TYPE_INSCRIPTION, "xalign", xalign, "min-chars", min_chars, "hexpand", xalign == 0,
                       "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
}

static void
add_row (FbFinder *self, Row *row)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);

  row->glyph = add_cell (box, g_object_new (FB_TYPE_GLYPH_ICON, NULL), "picture");
  row->icon = add_cell (box, gtk_image_new (), "picture");
  row->title =
      add_cell (box, g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL), "name");
  row->detail = add_cell (box, inscription_new (0, 6), "detail");
  row->value = add_cell (box, inscription_new (1, 11), "numeric");
  row->kind = add_cell (box, g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 9, NULL), "kind");
  row->row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);
  gtk_list_box_append (self->list, row->row);
}

void
fb_finder_present (GtkWindow *parent, FbSession *session, GMenuModel *actions)
{
  FbFinder *self = g_object_new (FB_TYPE_FINDER, "transient-for", parent, NULL);

  self->session = g_object_ref (session);
  self->watch = fb_session_watch (session, show_values, NULL, self);
  g_set_object (&self->actions, actions);
  search (self);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_window_present (GTK_WINDOW (self));
}

static void
fb_finder_dispose (GObject *object)
{
  FbFinder *self = FB_FINDER (object);

  if (self->list != NULL)
    g_signal_handlers_disconnect_by_data (self->list, self);
  g_clear_pointer (&self->watch, fb_watch_free);
  g_clear_pointer (&self->results, g_ptr_array_unref);
  g_clear_object (&self->session);
  g_clear_object (&self->actions);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_FINDER);
  G_OBJECT_CLASS (fb_finder_parent_class)->dispose (object);
}

static void
fb_finder_class_init (FbFinderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_finder_dispose;
  for (int verb = 0; verb < FB_N_VERBS; verb++)
    gtk_widget_class_install_action (widget_class, verbs[verb].action, NULL, on_verb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/find/fb-finder.ui");
  gtk_widget_class_bind_template_child (widget_class, FbFinder, entry);
  gtk_widget_class_bind_template_child (widget_class, FbFinder, stack);
  gtk_widget_class_bind_template_child (widget_class, FbFinder, list);
  gtk_widget_class_bind_template_child (widget_class, FbFinder, scroll);
  gtk_widget_class_bind_template_child (widget_class, FbFinder, count);
  gtk_widget_class_bind_template_child (widget_class, FbFinder, open_label);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
fb_finder_init (FbFinder *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; i < MAX_RESULTS; i++)
    add_row (self, &self->rows[i]);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self->entry), keys);
}
