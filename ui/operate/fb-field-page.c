#include "ui/operate/fb-field-page.h"

#include "canvas/fb-access.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-tree.h"
#include "engine/sdk/fb-words.h"
#include "ui/operate/fb-parts.h"
#include "ui/operate/fb-picker.h"
#include "ui/operate/fb-value-entry.h"
#include "widgets-lib/fb-format.h"

#define MOST_ROWS 100
#define DEEPEST_LOGIC 3
#define SLIDER_PAUSE_MS 250

struct _FbFieldPage
{
  GtkBox parent_instance;

  GtkWidget *search, *groups, *remark;

  FbSession *session;
  FbFlags flags;
  FbWatch *watch;
  GPtrArray *controls; /* those that show a value */
};

G_DEFINE_FINAL_TYPE (FbFieldPage, fb_field_page, GTK_TYPE_BOX)

static FbRef
get_variable (gpointer control)
{
  return (FbRef){ GPOINTER_TO_UINT (g_object_get_data (control, "fb-variable")) };
}

static const FbItem *
get_item (FbFieldPage *self, gpointer control)
{
  return fb_model_get (fb_session_get_model (self->session), get_variable (control).id);
}

/* Not while it is moved, since its own earlier values are still coming back. */
static void
show_on_slider (GtkRange *slider, FbReading reading)
{
  if (!(reading.quality & FB_QUALITY_UNKNOWN) && !g_object_get_data (G_OBJECT (slider), "fb-sending"))
    gtk_range_set_value (slider, reading.value);
}

static void
show_access (FbFieldPage *self)
{
  for (guint i = 0; i < self->controls->len; i++)
    gtk_widget_set_sensitive (
        self->controls->pdata[i],
        fb_station_can_write (self->session, get_variable (self->controls->pdata[i]), NULL));
}

static void
show_values (gpointer data)
{
  FbFieldPage *self = data;

  show_access (self);
  for (guint i = 0; i < self->controls->len; i++)
    {
      gpointer control = self->controls->pdata[i];
      FbReading reading = fb_session_read (self->session, get_variable (control));
      g_autofree char *text = fb_format_reading (reading, get_item (self, control)->variable.type, NULL);

      if (GTK_IS_RANGE (control))
        show_on_slider (control, reading);
      else if (FB_IS_VALUE_ENTRY (control))
        fb_value_entry_show (control, text);
      else
        fb_set_style (control, "lit",
                      !(reading.quality & (FB_QUALITY_UNKNOWN | FB_QUALITY_STALE)) &&
                          (reading.value != 0) != g_str_equal (gtk_widget_get_name (control), "off"));
    }
}

static void
on_clicked (FbFieldPage *self, GtkWidget *button)
{
  const char *tag = get_item (self, button)->name, *name = gtk_widget_get_name (button);
  g_autofree char *command = g_str_equal (name, "press")
                                 ? g_strdup_printf ("press %s\nlift %s", tag, tag)
                                 : g_strdup_printf ("write %s %d", tag, g_str_equal (name, "on"));

  fb_submit_from (self, self->session, command);
}

static void
on_entered (FbFieldPage *self, double value, FbValueEntry *entry)
{
  const FbItem *item = get_item (self, entry);
  char number[FB_NUMBER_SIZE];
  g_autofree char *command = g_strdup_printf ("write %s %s", item->name, fb_format_number (number, value));

  if (fb_value_entry_check (entry, value, item->variable.low, item->variable.high, item->variable.unit))
    fb_value_entry_submit (entry, self->session, command);
}

static gboolean
send_slider (gpointer slider)
{
  FbFieldPage *self = FB_FIELD_PAGE (gtk_widget_get_ancestor (slider, FB_TYPE_FIELD_PAGE));
  char number[FB_NUMBER_SIZE];
  g_autofree char *command = NULL;

  g_object_set_data (slider, "fb-sending", NULL);
  if (!self)
    return G_SOURCE_REMOVE;
  command = g_strdup_printf ("write %s %s", get_item (self, slider)->name,
                             fb_format_number (number, gtk_range_get_value (slider)));
  fb_submit_from (self, self->session, command);
  return G_SOURCE_REMOVE;
}

/* A drag is sent as a few writes, and not as one for each pixel. */
static gboolean
on_slider_moved (FbFieldPage *self, GtkScrollType scroll, double value, GObject *slider)
{
  if (!g_object_get_data (slider, "fb-sending"))
    g_timeout_add_full (G_PRIORITY_DEFAULT, SLIDER_PAUSE_MS, send_slider, g_object_ref (slider),
                        g_object_unref);
  g_object_set_data (slider, "fb-sending", slider);
  return GDK_EVENT_PROPAGATE;
}

/* Whether @variable reaches a port that takes a brief command, through at most @depth blocks of logic. */
static gboolean
gives_command (const FbModel *model, FbRef variable, int depth)
{
  static const char *const ports[] = { "local_start", "local_stop", "local_open", "local_close", "start",
                                       "stop",        "open",       "close",      "reset",       NULL };
  const FbItem *item = fb_model_get (model, variable.id);

  for (guint i = 0; i < item->n_users; i++)
    {
      const FbItem *user = fb_model_get (model, item->users[i]);

      for (int p = 0; user->kind == FB_ITEM_MODULE && p < user->n_bindings; p++)
        {
          const FbPort *port = &user->module.shape->ports[p];
          int out = fb_module_get_first_output (user);

          if (port->role == FB_OUTPUT || !fb_ref_equal (user->bindings[p].to, variable))
            continue;
          if (g_strv_contains (ports, port->name))
            return TRUE;
          if (fb_item_is_instance (user)
                  ? gives_command (model, (FbRef){ fb_model_find_inside (model, user, port->name)->id },
                                   depth)
                  : depth > 0 && out >= 0 && user->module.shape->ports[out].type == FB_BOOL &&
                        gives_command (model, fb_module_get_variable (user, out), depth - 1))
            return TRUE;
        }
    }
  return FALSE;
}

static void
add_control (FbFieldPage *self, gpointer control, const FbItem *item, const char *signal, GCallback handler)
{
  g_object_set_data (control, "fb-variable", GUINT_TO_POINTER (item->id));
  g_signal_connect_swapped (control, signal, handler, self);
  g_ptr_array_add (self->controls, control);
}

/* The wheel is for the list: passing over a slider must not change the plant. */
static void
ignore_wheel (GtkWidget *slider)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (slider);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

static void
add_slider (FbFieldPage *self, GtkWidget *box, const FbItem *item)
{
  double range = item->variable.high - item->variable.low;
  GtkWidget *slider;
  int digits;

  if (!isfinite (range) || range <= 0)
    return;
  digits = item->variable.type == FB_INT ? 0 : (int) CLAMP (ceil (1.5 - log10 (range)), 0, 12);
  slider = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, item->variable.low, item->variable.high,
                                     MAX (pow (10, -digits), range / 100));
  gtk_range_set_round_digits (GTK_RANGE (slider), digits);
  fb_name_control (slider, item->name);
  ignore_wheel (slider);
  gtk_box_append (GTK_BOX (box), slider);
  add_control (self, slider, item, "change-value", G_CALLBACK (on_slider_moved));
}

static void
add_row (FbFieldPage *self, GtkWidget *group, const FbItem *item)
{
  GtkWidget *row = fb_add_box (group, GTK_ORIENTATION_HORIZONTAL, 8, "control");
  GtkWidget *words = fb_add_box (row, GTK_ORIENTATION_VERTICAL, 0, NULL);
  g_autofree char *name = g_strconcat ("local:", item->name, NULL);
  const FbModel *model = fb_session_get_model (self->session);
  GtkWidget *box;

  gtk_widget_set_name (row, name);
  g_object_set (words, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  fb_add_label (words, item->name, "heading");
  fb_show_remark (fb_add_wrapping_label (words, NULL), item->desc);
  box = fb_add_box (row, GTK_ORIENTATION_HORIZONTAL, 4, "orders");
  if (item->variable.type != FB_BOOL)
    {
      FbValueEntry *entry = fb_value_entry_new ("value", item->name);

      gtk_box_append (GTK_BOX (box), GTK_WIDGET (entry));
      fb_add_label (box, item->variable.unit, NULL);
      add_control (self, entry, item, "entered", G_CALLBACK (on_entered));
      if (item->variable.flags & FB_FLAG_EXTERNAL)
        add_slider (self, words, item);
      g_signal_connect_object (entry, "refused", G_CALLBACK (fb_show_remark),
                               fb_add_wrapping_label (words, "error"), G_CONNECT_SWAPPED);
      return;
    }
  gtk_box_set_homogeneous (GTK_BOX (box), TRUE);

  /* Behind logic it may be a button or a switch, so it is offered as both. */
  if (gives_command (model, (FbRef){ item->id }, DEEPEST_LOGIC))
    add_control (self, fb_add_button (box, "press", _ ("Press"), NULL, NULL), item, "clicked",
                 G_CALLBACK (on_clicked));
  if (!gives_command (model, (FbRef){ item->id }, 0))
    for (int on = 0; on < 2; on++)
      add_control (self, fb_add_button (box, on ? "on" : "off", on ? _ ("On") : _ ("Off"), NULL, NULL), item,
                   "clicked", G_CALLBACK (on_clicked));
}

static void
fill (FbFieldPage *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  const char *words = gtk_editable_get_text (GTK_EDITABLE (self->search));
  g_autoptr (GHashTable) groups = fb_name_table_new (NULL, NULL);
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  g_autofree char *more = NULL;
  guint n_found = 0;

  g_ptr_array_set_size (self->controls, 0);
  fb_empty_box (self->groups);
  for (const FbItem *item = NULL;
       gtk_widget_get_mapped (GTK_WIDGET (self)) && (item = fb_model_next (model, item));)
    {
      const char *system =
          fb_item_is_field_control (item, self->flags) ? fb_model_get_system (model, item) : NULL;
      const char *title = system ? system : _ ("Plant");
      GtkWidget *group;

      if (!fb_item_is_field_control (item, self->flags) ||
          !(fb_text_has (item->name, words) || fb_text_has (item->desc, words) ||
            fb_text_has (system, words)) ||
          ++n_found > MOST_ROWS)
        continue;
      if (!(group = g_hash_table_lookup (groups, title)))
        {
          fb_add_label (self->groups, title, "section");
          group = fb_add_box (self->groups, GTK_ORIENTATION_VERTICAL, 0, "card");
          g_hash_table_insert (groups, (gpointer) title, group);
        }
      add_row (self, group, item);
      g_array_append_vals (variables, &(FbRef){ item->id }, 1);
    }
  more = g_strdup_printf (_ ("These are %u of %u. Search to find the others."), variables->len, n_found);
  fb_show_remark (
      self->remark,
      n_found == 0 && !*words
          ? _ ("There are none yet. In the Model workspace, give a variable the Local or the External flag.")
      : n_found == 0        ? _ ("No control has those words. Try fewer.")
      : n_found > MOST_ROWS ? more
                            : NULL);
  fb_watch_set_variables (self->watch, (FbRef *) variables->data, variables->len);
  show_values (self);
}

/* Other edits must not take away what is being typed. */
static void
on_model_changed (FbFieldPage *self, const FbChanges *changes)
{
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if ((change->before && fb_item_is_field_control (change->before, self->flags)) ||
          (change->after && fb_item_is_field_control (change->after, self->flags)))
        {
          fill (self);
          return;
        }
    }
}

GtkWidget *
fb_field_page_new (FbSession *session, FbFlags flags)
{
  FbFieldPage *self = g_object_new (FB_TYPE_FIELD_PAGE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->session = g_object_ref (session);
  self->flags = flags;
  self->watch = fb_session_watch (session, show_values, NULL, self);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (show_access), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search, "search-changed", G_CALLBACK (fill), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (fill), NULL);
  return GTK_WIDGET (self);
}

static void
fb_field_page_finalize (GObject *object)
{
  FbFieldPage *self = FB_FIELD_PAGE (object);

  fb_watch_free (self->watch);
  g_ptr_array_unref (self->controls);
  g_object_unref (self->session);
  G_OBJECT_CLASS (fb_field_page_parent_class)->finalize (object);
}

static void
fb_field_page_class_init (FbFieldPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_field_page_finalize;
}

static void
fb_field_page_init (FbFieldPage *self)
{
  GtkWidget *column = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 6, "column");

  self->controls = g_ptr_array_new ();
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Find a control"), NULL);
  fb_name_control (self->search, _ ("Find a control"));
  gtk_box_append (GTK_BOX (column), self->search);
  self->groups = fb_add_box (column, GTK_ORIENTATION_VERTICAL, 6, NULL);
  self->remark = fb_add_wrapping_label (column, "dim-label");
  gtk_widget_add_css_class (GTK_WIDGET (self), "field-page");
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, "child",
                                g_object_new (ADW_TYPE_CLAMP, "maximum-size", 680, "child", column, NULL),
                                NULL));
}
