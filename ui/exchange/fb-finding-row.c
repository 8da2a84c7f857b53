#include "ui/exchange/fb-finding-row.h"

#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define MAX_SHOWN_LENGTH 600

struct _FbFindingRow
{
  GtkGrid parent_instance;
  GtkLabel *kind, *line, *title, *text;
  GtkMenuButton *rename;
  GtkEditable *new_name;
  GtkWidget *remedies, *name_hint, *keep, *take, *reset;

  guint place;
  char *name;
};

G_DEFINE_FINAL_TYPE (FbFindingRow, fb_finding_row, GTK_TYPE_GRID)

static const struct
{
  const char *of_tag_list, *of_merge, *css_class;
} kinds[FB_N_FINDING_KINDS] = {
  [FB_FINDING_REFUSAL] = { N_ ("Bad Row"), N_ ("Clash"), "error" },
  [FB_FINDING_SETTLED] = { N_ ("Settled"), N_ ("Settled"), "success" },
  [FB_FINDING_WARNING] = { N_ ("Warning"), N_ ("Warning"), "warning" },
  [FB_FINDING_CHANGED] = { N_ ("Changed"), N_ ("Joins"), "accent" },
  [FB_FINDING_NEW] = { N_ ("New"), N_ ("New"), "success" },
  [FB_FINDING_UNCHANGED] = { N_ ("Unchanged"), N_ ("Unchanged"), "dim-label" },
};

static void
choose (FbFindingRow *self, FbRemedy remedy, const char *new_name)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "preview.choose", FB_CHOICE_FORMAT, self->place, self->name,
                              (guint) remedy, new_name);
}

static void
on_side_chosen (FbFindingRow *self, GtkWidget *button)
{
  choose (self,
          button == self->keep   ? FB_REMEDY_KEEP
          : button == self->take ? FB_REMEDY_TAKE
                                 : FB_REMEDY_NONE,
          "");
}

static void
on_renaming (FbFindingRow *self)
{
  g_autofree char *offer = g_strconcat (self->name, "_2", NULL);

  gtk_editable_set_text (self->new_name, offer);
  gtk_editable_select_region (self->new_name, 0, -1);
  gtk_widget_set_visible (self->name_hint, FALSE);
}

static void
on_renamed (FbFindingRow *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->new_name)));

  gtk_widget_set_visible (self->name_hint, !fb_is_name (name));
  if (!fb_is_name (name))
    return;
  gtk_menu_button_popdown (self->rename);
  choose (self, FB_REMEDY_RENAME, name);
}

/* A bad cell may be as long as the file. */
static void
show_text (GtkLabel *label, const char *text)
{
  g_autofree char *start =
      g_utf8_strlen (text, -1) > MAX_SHOWN_LENGTH ? g_utf8_substring (text, 0, MAX_SHOWN_LENGTH) : NULL;
  g_autofree char *shown = start != NULL ? g_strconcat (start, "…", NULL) : NULL;

  gtk_label_set_text (label, shown != NULL ? shown : text);
}

void
fb_finding_row_show (FbFindingRow *self, const FbFinding *finding, gboolean is_of_tag_list)
{
  g_autofree char *line = g_strdup_printf (_ ("Line %u"), finding->place);

  self->place = finding->place;
  g_free (self->name);
  self->name = g_strdup (finding->name);
  gtk_widget_set_name (GTK_WIDGET (self), self->name);

  gtk_label_set_text (self->kind,
                      _ (is_of_tag_list ? kinds[finding->kind].of_tag_list : kinds[finding->kind].of_merge));
  gtk_widget_set_css_classes (GTK_WIDGET (self->kind),
                              (const char *[]){ "caption-heading", kinds[finding->kind].css_class, NULL });
  gtk_label_set_text (self->line, finding->place > 0 ? line : "");
  gtk_widget_set_visible (GTK_WIDGET (self->line), is_of_tag_list);
  show_text (self->title, finding->name);
  show_text (self->text, finding->text);

  gtk_widget_set_visible (self->remedies, finding->remedies != 0 || finding->kind == FB_FINDING_SETTLED);
  gtk_widget_set_visible (GTK_WIDGET (self->rename), (finding->remedies & FB_REMEDY_RENAME) != 0);
  gtk_widget_set_visible (self->keep, (finding->remedies & FB_REMEDY_KEEP) != 0);
  gtk_widget_set_visible (self->take, (finding->remedies & FB_REMEDY_TAKE) != 0);
  gtk_widget_set_visible (self->reset, finding->kind == FB_FINDING_SETTLED);
}

static void
fb_finding_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_FINDING_ROW);
  g_clear_pointer (&FB_FINDING_ROW (object)->name, g_free);
  G_OBJECT_CLASS (fb_finding_row_parent_class)->dispose (object);
}

static void
fb_finding_row_class_init (FbFindingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_finding_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/flyball/exchange/fb-finding-row.ui");
  gtk_widget_class_bind_template_child (widget_class, FbFindingRow, kind);
  gtk_widget_class_bind_template_child (widget_class, FbFindingRow, line);
  gtk_widget_class_bind_template_child (widget_class, FbFindingRow, title);
  gtk_widget_class_bind_template_child (widget_class, FbFindingRow, text);
  gtk_widget_class_bind_template_child (widget_class, FbFindingRow, rename);
  gtk_widget_class_bind_template_child (widget_class, FbFindingRow, new_name);
  gtk_widget_class_bind_template_child (widget_class, FbFindingRow, remedies);
  gtk_widget_class_bind_template_child (widget_class, FbFindingRow, name_hint);
  gtk_widget_class_bind_template_child (widget_class, FbFindingRow, keep);
  gtk_widget_class_bind_template_child (widget_class, FbFindingRow, take);
  gtk_widget_class_bind_template_child (widget_class, FbFindingRow, reset);
  gtk_widget_class_bind_template_callback (widget_class, on_side_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_renaming);
  gtk_widget_class_bind_template_callback (widget_class, on_renamed);
}

static void
fb_finding_row_init (FbFindingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
