#include "ui/inspector/fb-inspector.h"

#include "canvas/fb-access.h"
#include "engine/model/fb-composite.h"
#include "ui/builder/fb-session-panels.h"
#include "ui/fb-glyph-icon.h"
#include "ui/fb-outline.h"
#include "ui/inspector/fb-column-scroller.h"
#include "ui/inspector/fb-property-fields.h"

#include <glib/gi18n-lib.h>

struct _FbInspector
{
  AdwBin parent_instance;

  FbGlyphIcon *icon;
  GtkLabel *heading, *summary;
  GtkViewport *viewport;
  GtkBox *column;

  FbSession *session;
  FbPage page;
  GArray *selected; /* of FbId, as they were given */

  FbForm *form;      /* about the selection, or else the page */
  FbForm *settings;  /* NULL while something is selected, and for a panel */
  GArray *ids;       /* of FbId: what `form` is about */
  FbId instance;     /* whose live values it has */
  GtkWindow *dialog; /* has `form` while it is expanded */
};

G_DEFINE_FINAL_TYPE (FbInspector, fb_inspector, ADW_TYPE_BIN)

static const struct
{
  FbFormFunc declare;
  const char *summary;
  const FbAlgorithm *picture;
} kinds[] = {
  [FB_ITEM_VARIABLE] = { fb_declare_variable, N_ ("Variable"), &fb_variable_picture },
  [FB_ITEM_MODULE] = { fb_declare_module },
  [FB_ITEM_NOTE] = { fb_declare_note, N_ ("Note"), &fb_note_picture },
  [FB_ITEM_TREND] = { fb_declare_list, N_ ("Trend") },
  [FB_ITEM_WATCH] = { fb_declare_list, N_ ("Watch list") },
  [FB_ITEM_SHEET] = { fb_declare_sheet, N_ ("Sheet") },
  [FB_ITEM_COMPOSITE] = { fb_declare_composite, N_ ("Composite") },
  [FB_ITEM_PANEL] = { fb_declare_panel, N_ ("Panel") },
  [FB_ITEM_INSTRUMENT] = { fb_declare_instrument, N_ ("Instrument") },
  [FB_ITEM_SYMBOL] = { fb_declare_symbol, N_ ("Symbol") },
  [FB_ITEM_ALARM] = { fb_declare_alarm, N_ ("Alarm") },
  [FB_ITEM_LINK] = { NULL, N_ ("Link") },
  [FB_ITEM_MAP] = { NULL, N_ ("Map") },
  [FB_ITEM_MALFUNCTION] = { NULL, N_ ("Malfunction") },
  [FB_ITEM_EFFECT] = { NULL, N_ ("Effect") },
  [FB_ITEM_LESSON] = { NULL, N_ ("Lesson") },
  [FB_ITEM_EVENT] = { NULL, N_ ("Event") },
  [FB_ITEM_ENDING] = { NULL, N_ ("Ending") },
  [FB_ITEM_OBJECTIVE] = { NULL, N_ ("Objective") },
  [FB_ITEM_ANSWER] = { NULL, N_ ("Answer") },
};

G_STATIC_ASSERT (G_N_ELEMENTS (kinds) == FB_N_ITEM_KINDS);

static void
declare_item (FbForm *form, const FbModel *model, const FbItem *item)
{
  if (item && kinds[item->kind].declare)
    kinds[item->kind].declare (form, model, item);
  else
    fb_form_text (
        form, "hint",
        fb_station_has_role (fb_form_get_session (form), FB_ENGINEER)
            ? _ ("Select a block to see and change its values. To add one, drag it from the palette.")
            : _ ("Select a block to see its values. Only an engineer changes the model."));
}

static const FbItem *
get_item (FbInspector *self, FbId id)
{
  return fb_model_get (fb_session_get_model (self->session), id);
}

static const FbInstrumentType *
get_instrument_type (FbInspector *self, const FbItem *item)
{
  return item && (item->kind == FB_ITEM_INSTRUMENT || item->kind == FB_ITEM_SYMBOL)
             ? fb_item_get_instrument_type (self->session, item)
             : NULL;
}

/* Returns: (transfer full). */
static char *
dup_summary (FbInspector *self, const FbItem *item)
{
  const FbItem *instance = get_item (self, self->instance);
  const char *what = item->kind == FB_ITEM_MODULE ? _ (item->module.shape->algorithm->summary)
                     : item->kind == FB_ITEM_NOTE && item->note.height > 0 ? _ ("Frame")
                                                                           : _ (kinds[item->kind].summary);

  if (item->kind == FB_ITEM_INSTRUMENT && get_instrument_type (self, item))
    return g_strdup (_ (get_instrument_type (self, item)->summary));
  if (item->scope == FB_SCOPE_MEMBER)
    return g_strdup_printf (_ ("%s, in every %s"), what, get_item (self, item->parent)->name);
  if (item->kind == FB_ITEM_COMPOSITE && instance)
    return g_strdup_printf (_ ("Composite, with the values of %s"), instance->name);
  return g_strdup (what);
}

static void
update_head (FbInspector *self)
{
  guint count = self->ids->len;
  const FbItem *item = count == 1 ? get_item (self, g_array_index (self->ids, FbId, 0)) : NULL;
  const FbAlgorithm *picture = !item                          ? NULL
                               : item->kind == FB_ITEM_MODULE ? item->module.shape->algorithm
                                                              : kinds[item->kind].picture;
  g_autofree char *summary = item ? dup_summary (self, item) : NULL;
  g_autofree char *several =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u item", "%u items", count), count);

  fb_glyph_icon_set_algorithm (self->icon, picture);
  fb_glyph_icon_set_instrument (self->icon, get_instrument_type (self, item));
  gtk_widget_set_visible (GTK_WIDGET (self->icon), picture || get_instrument_type (self, item));
  gtk_label_set_text (self->heading, item    ? fb_name_get_local (item->name)
                                     : count ? several
                                             : C_ ("the whole", "Model"));
  gtk_label_set_text (self->summary, item    ? summary
                                     : count ? _ ("What they share; a change is made to all")
                                             : _ ("Nothing is selected"));
}

/* ---- The larger window for code. The form itself moves there, with all that is typed in it. ---- */

static gboolean
collapse (FbInspector *self)
{
  GtkWindow *dialog = g_steal_pointer (&self->dialog);
  g_autoptr (GtkWidget) form = dialog ? g_object_ref (GTK_WIDGET (self->form)) : NULL;

  if (dialog)
    {
      gtk_window_set_focus (dialog, NULL);
      gtk_viewport_set_child (GTK_VIEWPORT (gtk_widget_get_parent (form)), NULL);
      gtk_box_prepend (self->column, form);
      gtk_window_destroy (dialog);
      fb_form_set_func (self->form, declare_item);
      fb_form_flush (self->form);
    }
  return GDK_EVENT_STOP;
}

static void
expand (GtkWidget *widget, const char *action, GVariant *unused)
{
  FbInspector *self = FB_INSPECTOR (widget);
  g_autoptr (GtkWidget) form = g_object_ref (GTK_WIDGET (self->form));
  GtkWidget *bar = g_object_new (GTK_TYPE_HEADER_BAR, "show-title-buttons", FALSE, NULL);
  GtkWidget *done = gtk_button_new_with_mnemonic (_ ("_Done"));
  GtkEventController *keys = gtk_shortcut_controller_new ();
  GtkWidget *scroller;

  fb_form_set_func (self->form, fb_declare_options);
  gtk_root_set_focus (gtk_widget_get_root (widget), NULL);
  gtk_box_remove (self->column, form);
  scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child", form, NULL);
  self->dialog =
      g_object_new (GTK_TYPE_WINDOW, "name", "code-dialog", "title", gtk_label_get_text (self->heading),
                    "titlebar", bar, "child", scroller, "modal", TRUE, "transient-for",
                    gtk_widget_get_root (widget), "default-width", 820, "default-height", 620, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (self->dialog), "expanded");
  gtk_header_bar_pack_end (GTK_HEADER_BAR (bar), done);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (GTK_WIDGET (self->dialog), keys);
  g_signal_connect_swapped (done, "clicked", G_CALLBACK (gtk_window_close), self->dialog);
  g_signal_connect_swapped (self->dialog, "close-request", G_CALLBACK (collapse), self);
  gtk_widget_grab_focus (gtk_widget_get_first_child (form));
  gtk_window_present (self->dialog);
}

/* ---- Choosing the forms ---- */

static void
remove_forms (FbInspector *self)
{
  collapse (self);
  for (GtkWidget *form; (form = gtk_widget_get_first_child (GTK_WIDGET (self->column)));)
    {
      fb_form_leave (FB_FORM (form));
      gtk_box_remove (self->column, form);
    }
  self->form = self->settings = NULL;
}

/* Those of the selected items that the model still has, with members for parts. */
static GArray *
list_subjects (FbInspector *self, FbId *instance)
{
  const FbModel *model = fb_session_get_model (self->session);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (FbId));

  *instance = get_item (self, self->page.instance) ? self->page.instance : 0;
  for (guint i = 0; i < self->selected->len; i++)
    {
      const FbItem *item = get_item (self, g_array_index (self->selected, FbId, i));

      if (!item)
        continue;
      g_array_append_val (ids, fb_model_get_member (model, item)->id);
      if (item->scope == FB_SCOPE_PART)
        *instance = item->parent;
      else if (item->parent != self->page.sheet && item->id != self->page.sheet)
        *instance = 0;
    }
  return ids;
}

static void
update (FbInspector *self)
{
  g_autoptr (GArray) ids = NULL;
  gboolean is_page, has_settings;
  FbId instance;

  if (!self->session)
    return;

  ids = list_subjects (self, &instance);
  is_page = ids->len == 0;
  has_settings = is_page && !fb_page_is_panel (fb_session_get_model (self->session), self->page);
  if (is_page && get_item (self, self->page.sheet))
    g_array_append_val (ids, self->page.sheet);

  if (!self->form || has_settings != (self->settings != NULL) || instance != self->instance ||
      ids->len != self->ids->len ||
      (ids->len && memcmp (ids->data, self->ids->data, ids->len * sizeof (FbId)) != 0))
    {
      remove_forms (self);
      g_array_unref (self->ids);
      self->ids = g_array_ref (ids);
      self->instance = instance;
      self->form =
          FB_FORM (fb_form_new (self->session, (FbId *) ids->data, ids->len, instance, declare_item));
      gtk_box_append (self->column, GTK_WIDGET (self->form));
      if (has_settings)
        {
          self->settings = FB_FORM (fb_form_new (self->session, NULL, 0, 0, fb_declare_settings));
          gtk_box_append (self->column, GTK_WIDGET (self->settings));
        }
      gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->viewport)), 0);
    }
  update_head (self);
}

static void
fb_inspector_dispose (GObject *object)
{
  fb_inspector_set_session (FB_INSPECTOR (object), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_INSPECTOR);
  G_OBJECT_CLASS (fb_inspector_parent_class)->dispose (object);
}

static void
fb_inspector_finalize (GObject *object)
{
  g_array_unref (FB_INSPECTOR (object)->selected);
  g_array_unref (FB_INSPECTOR (object)->ids);
  G_OBJECT_CLASS (fb_inspector_parent_class)->finalize (object);
}

static void
fb_inspector_class_init (FbInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  G_OBJECT_CLASS (klass)->dispose = fb_inspector_dispose;
  G_OBJECT_CLASS (klass)->finalize = fb_inspector_finalize;
  gtk_css_provider_load_from_resource (style, "/org/flyball/Flyball/ui/inspector/fb-inspector.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  gtk_widget_class_install_action (widget_class, "inspector.expand", NULL, expand);
  g_type_ensure (FB_TYPE_GLYPH_ICON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/inspector/fb-inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, FbInspector, icon);
  gtk_widget_class_bind_template_child (widget_class, FbInspector, heading);
  gtk_widget_class_bind_template_child (widget_class, FbInspector, summary);
  gtk_widget_class_bind_template_child (widget_class, FbInspector, viewport);
  gtk_widget_class_bind_template_child (widget_class, FbInspector, column);
}

static void
fb_inspector_init (FbInspector *self)
{
  self->selected = g_array_new (FALSE, FALSE, sizeof (FbId));
  self->ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  gtk_widget_init_template (GTK_WIDGET (self));
  fb_viewport_follow_focus (self->viewport);
}

void
fb_inspector_set_session (FbInspector *self, FbSession *session)
{
  if (self->session)
    {
      remove_forms (self);
      fb_glyph_icon_set_instrument (self->icon, NULL);
      g_signal_handlers_disconnect_by_data (self->session, self);
    }
  g_set_object (&self->session, session);
  g_array_set_size (self->selected, 0);
  self->page = (FbPage){ 0 };
  if (session)
    {
      /* First, so that the forms see the problems as an edit has left them. */
      fb_session_get_panel_types (session);
      g_signal_connect_swapped (session, "model-changed", G_CALLBACK (update), self);
    }
  update (self);
}

void
fb_inspector_set_page (FbInspector *self, FbPage page)
{
  self->page = page;
  update (self);
}

void
fb_inspector_show (FbInspector *self, const FbId *ids, guint n_ids)
{
  g_array_set_size (self->selected, 0);
  g_array_append_vals (self->selected, ids, n_ids);
  update (self);
}

void
fb_inspector_edit (FbInspector *self)
{
  GtkWidget *form = (GtkWidget *) self->form;

  if (!form || !gtk_widget_get_first_child (form))
    return;
  for (GtkWidget *row = gtk_widget_get_first_child (form); row; row = gtk_widget_get_next_sibling (row))
    if ((g_str_equal (gtk_widget_get_name (row), "field:value") ||
         g_str_equal (gtk_widget_get_name (row), "property:label")) &&
        gtk_widget_grab_focus (row))
      return;
  gtk_widget_grab_focus (gtk_widget_get_first_child (form));
}
