#include "ui/links/fb-link-fields.h"

#include "ui/inspector/fb-forms.h"
#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

static gboolean
is_quantity (const FbLinkKey *key)
{
  return key->type == FB_LINK_KEY_NUMBER || key->type == FB_LINK_KEY_DURATION;
}

char *
fb_link_key_dup_entry (const FbLinkKey *key, const char *word)
{
  double number;

  if (!word || !fb_link_key_read (key, word, &number, NULL))
    return g_strdup (word ? word : "");
  if (key->type == FB_LINK_KEY_DURATION)
    return fb_dup_duration (llround (number * 1e6));
  if (key->type == FB_LINK_KEY_NUMBER)
    return fb_format_entry (number);
  return g_strdup (key->type == FB_LINK_KEY_CHOICE ? key->choices[(int) number] : word);
}

char *
fb_link_key_read_entry (const FbLinkKey *key, const char *typed, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (typed));
  g_autofree char *word = *text && is_quantity (key) ? fb_entry_to_word (text, error) : g_strdup (text);
  double number;

  return word && (!*word || fb_link_key_read (key, word, &number, error)) ? g_steal_pointer (&word) : NULL;
}

/* What a drop-down list offers for @key: with no preset, leaving it out is one of them. Returns: (transfer
 * container). */
static const char **
list_choices (const FbLinkKey *key, const char *unstated)
{
  GPtrArray *choices = g_ptr_array_new ();

  if (!key->preset && !key->is_required && !key->is_word)
    g_ptr_array_add (choices, (gpointer) unstated);
  for (const char *const *choice = key->choices; *choice; choice++)
    g_ptr_array_add (choices, (gpointer) *choice);
  g_ptr_array_add (choices, NULL);
  return (const char **) g_ptr_array_free (choices, FALSE);
}

/* ---- A link's form ---- */

static void
declare_key (FbForm *form, const FbItem *link, const FbLinkKey *key)
{
  const char *stated = fb_item_get_property (link, key->name);
  gboolean chooses = key->type == FB_LINK_KEY_CHOICE;
  g_autofree const char **choices = chooses ? list_choices (key, "") : NULL;
  g_autofree const char **labels = chooses ? list_choices (key, _ ("Automatic")) : NULL;
  g_autofree char *value = fb_link_key_dup_entry (key, stated ? stated : key->preset);

  fb_form_field (form, &(FbFieldSpec){ .kind = chooses ? FB_EDITOR_CHOICE : FB_EDITOR_LINE,
                                       .key = key->name,
                                       .label = _ (key->title),
                                       .choices = choices,
                                       .labels = labels,
                                       .value = value,
                                       .help = key->help ? _ (key->help) : NULL,
                                       .command = is_quantity (key) ? fb_command_number : fb_command_edit });
}

static void
declare_link (FbForm *form, const FbModel *model, const FbItem *link)
{
  const FbLinkKind *kind = fb_link_kind_of (link);

  fb_declare_name (form, link, _ ("Name"));
  fb_declare_description (form, link);
  if (!kind)
    return;
  fb_form_heading (form, _ (kind->title));
  fb_form_text (form, "prose", _ (kind->help));
  for (const FbLinkKey *key = kind->keys; key && key->name; key++)
    declare_key (form, link, key);
}

GtkWidget *
fb_link_form_new (FbSession *session, FbId link)
{
  GtkWidget *form = fb_form_new (session, &link, 1, 0, declare_link);

  gtk_widget_add_css_class (form, "described");
  return form;
}

/* ---- In dialogs ---- */

static GtkWidget *
choice_new (const FbLinkKey *key)
{
  g_autofree const char **labels = list_choices (key, _ ("Automatic"));
  GtkWidget *control = gtk_drop_down_new_from_strings (labels);

  for (guint i = 0; labels[i]; i++)
    if (g_strcmp0 (labels[i], key->preset) == 0)
      gtk_drop_down_set_selected (GTK_DROP_DOWN (control), i);
  return control;
}

GtkWidget *
fb_add_key_control (GtkGrid *grid, int row, const FbLinkKey *key)
{
  g_autofree char *preset = fb_link_key_dup_entry (key, key->preset);
  GtkWidget *control = key->type == FB_LINK_KEY_CHOICE
                           ? choice_new (key)
                           : g_object_new (GTK_TYPE_ENTRY, "placeholder-text", preset, "width-chars", 12,
                                           "activates-default", TRUE, NULL);

  g_object_set (control, "name", key->name, "hexpand", TRUE, "tooltip-text", key->help ? _ (key->help) : NULL,
                NULL);
  fb_name_control (control, _ (key->title));
  gtk_grid_attach (grid, g_object_new (GTK_TYPE_LABEL, "label", _ (key->title), "xalign", 0.0, NULL), 0, row,
                   1, 1);
  gtk_grid_attach (grid, control, 1, row, 1, 1);
  return control;
}

char *
fb_key_control_read (GtkWidget *control, const FbLinkKey *key, GError **error)
{
  g_autofree const char **choices = GTK_IS_DROP_DOWN (control) ? list_choices (key, "") : NULL;
  const char *chosen = choices ? choices[gtk_drop_down_get_selected (GTK_DROP_DOWN (control))] : NULL;

  if (!chosen)
    return fb_link_key_read_entry (key, gtk_editable_get_text (GTK_EDITABLE (control)), error);
  return g_strdup (g_strcmp0 (chosen, key->preset) == 0 ? "" : chosen);
}
