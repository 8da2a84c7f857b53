#include "ui/inspector/fb-inspector.h"

#include "ui/fb-glyph-icon.h"
#include "ui/inspector/fb-forms.h"

#include <glib/gi18n-lib.h>

struct _FbInspector
{
  AdwBin parent_instance;

  FbGlyphIcon *icon;
  GtkLabel *heading, *summary;
  GtkViewport *viewport;

  FbSession *session;
  FbId id; /* 0 unless exactly one item is selected */
  guint n_selected;
  FbPage page;
};

G_DEFINE_FINAL_TYPE (FbInspector, fb_inspector, ADW_TYPE_BIN)

static void
declare_several (FbForm *form, const FbModel *model, const FbItem *none)
{
  fb_form_text (form, "hint",
                _ ("Drag one of them to move them all, or cut, copy, duplicate or delete them. Select a "
                   "single block to change its values."));
}

static void
declare_named (FbForm *form, const FbModel *model, const FbItem *item)
{
  fb_declare_name (form, item, _ ("Name"));
}

static const struct
{
  FbFormFunc declare;
  const char *summary;
  const FbAlgorithm *picture;
} kinds[FB_N_ITEM_KINDS] = {
  [FB_ITEM_VARIABLE] = { fb_declare_variable, N_ ("Variable"), &fb_variable_picture },
  [FB_ITEM_MODULE] = { fb_declare_module },
  [FB_ITEM_NOTE] = { fb_declare_note, N_ ("Note"), &fb_note_picture },
  [FB_ITEM_TREND] = { fb_declare_trend, N_ ("Trend") },
  [FB_ITEM_WATCH] = { declare_named, N_ ("Watch list") },
  [FB_ITEM_SHEET] = { declare_named, N_ ("Sheet") },
  [FB_ITEM_COMPOSITE] = { declare_named, N_ ("Composite") },
};

static const FbItem *
get_item (FbInspector *self)
{
  return self->id ? fb_model_get (fb_session_get_model (self->session), self->id) : NULL;
}

static void
set_head (FbInspector *self, const FbAlgorithm *picture, const char *heading, const char *summary)
{
  fb_glyph_icon_set_algorithm (self->icon, picture);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), picture != NULL);
  gtk_label_set_text (self->heading, heading);
  gtk_label_set_text (self->summary, summary);
}

static void
update_head (FbInspector *self)
{
  const FbItem *item = get_item (self);

  if (item && item->kind == FB_ITEM_MODULE)
    set_head (self, item->module.shape->algorithm, item->name, _ (item->module.shape->algorithm->summary));
  else if (item)
    set_head (self, kinds[item->kind].picture, item->name, _ (kinds[item->kind].summary));
  else if (self->n_selected > 1)
    {
      g_autofree char *count = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%u item", "%u items", self->n_selected), self->n_selected);

      set_head (self, NULL, _ ("Selection"), count);
    }
  else
    set_head (self, NULL, _ ("Model"), _ ("Nothing is selected"));
}

static void
remove_form (FbInspector *self)
{
  GtkWidget *form = gtk_viewport_get_child (self->viewport);

  if (form)
    fb_form_flush (FB_FORM (form));
  gtk_viewport_set_child (self->viewport, NULL);
}

static void
replace_form (FbInspector *self, FbId id, guint n_selected)
{
  const FbItem *item = id ? fb_model_get (fb_session_get_model (self->session), id) : NULL;
  FbFormFunc declare = item             ? kinds[item->kind].declare
                       : n_selected > 1 ? declare_several
                                        : fb_declare_settings;

  remove_form (self);
  self->id = item ? id : 0;
  self->n_selected = n_selected;
  gtk_viewport_set_child (self->viewport, fb_form_new (self->session, self->id, declare));
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->viewport)), 0);
  update_head (self);
}

static void
on_model_changed (FbInspector *self)
{
  if (self->id && !get_item (self))
    replace_form (self, 0, 0);
  else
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
fb_inspector_class_init (FbInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_inspector_dispose;
  g_type_ensure (FB_TYPE_GLYPH_ICON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/inspector/fb-inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, FbInspector, icon);
  gtk_widget_class_bind_template_child (widget_class, FbInspector, heading);
  gtk_widget_class_bind_template_child (widget_class, FbInspector, summary);
  gtk_widget_class_bind_template_child (widget_class, FbInspector, viewport);
}

static void
fb_inspector_init (FbInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
fb_inspector_set_session (FbInspector *self, FbSession *session)
{
  if (self->session)
    {
      remove_form (self);
      g_signal_handlers_disconnect_by_data (self->session, self);
    }
  g_set_object (&self->session, session);
  if (session)
    {
      g_signal_connect_swapped (session, "model-changed", G_CALLBACK (on_model_changed), self);
      replace_form (self, 0, 0);
    }
}

void
fb_inspector_show (FbInspector *self, const FbId *ids, guint n_ids)
{
  FbId id = n_ids == 1 ? ids[0] : 0;

  if (self->session && (id != self->id || n_ids != self->n_selected))
    replace_form (self, id, n_ids);
}

void
fb_inspector_set_page (FbInspector *self, FbPage page)
{
  self->page = page;
}

void
fb_inspector_edit (FbInspector *self)
{
  GtkWidget *form = gtk_viewport_get_child (self->viewport);

  if (!form)
    return;
  for (GtkWidget *row = gtk_widget_get_first_child (form); row; row = gtk_widget_get_next_sibling (row))
    if (g_str_equal (gtk_widget_get_name (row), "field:value") && gtk_widget_grab_focus (row))
      return;
  gtk_widget_grab_focus (gtk_widget_get_first_child (form));
}
