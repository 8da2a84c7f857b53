/* The kinds of row that a form can declare. */
#include "engine/session/fb-permits.h"
#include "ui/inspector/fb-form-private.h"

#include <glib/gi18n-lib.h>

/* The value of the choice that stands for several. No name or word is like it. */
#define MIXED "\n"

/* What the items of a form say of one field. */
typedef struct
{
  guint counts[FB_N_ITEM_KINDS];
  gboolean mixed, mixed_help, mixed_suffix;
  char *value, *help, *suffix; /* the first item's; they follow in the same allocation */
} Tally;

static char *
dup_name (const char *section, const char *key)
{
  return g_strjoin (":", section ? section : "field", key, NULL);
}

/* All that a field cannot change during its life. */
static char *
dup_identity (const char *name, const FbFieldSpec *spec)
{
  guint choices = 0;

  for (int i = 0; spec->choices && spec->choices[i]; i++)
    choices = choices * 31 + g_str_hash (spec->choices[i]);
  return g_strdup_printf ("%s %u %d %d %d %u %s", name, spec->subject, spec->kind, spec->operates,
                          spec->has_trend, choices, spec->label);
}

/* The settings of the model go with its modules. */
static gboolean
may_change (FbForm *self, const FbFieldSpec *spec)
{
  const FbItem *item = self->ids->len > 0 ? fb_model_get (fb_session_get_model (self->session),
                                                          g_array_index (self->ids, FbId, 0))
                                          : NULL;

  if (spec->operates && item && !fb_form_is_shared (self))
    return fb_user_may_write (fb_session_get_user (self->session), fb_session_get_model (self->session),
                              fb_form_get_live (self, (FbRef){ item->id }), NULL);
  return fb_user_may_edit (fb_session_get_user (self->session), item ? item->kind : FB_ITEM_MODULE, NULL);
}

static void
place_field (FbForm *self, const char *name, const FbFieldSpec *spec)
{
  g_autofree char *identity = dup_identity (name, spec);
  GtkWidget *row = g_hash_table_lookup (self->rows, identity);

  if (row)
    fb_field_update (FB_FIELD (row), spec);
  else
    {
      row = fb_field_new (self->session, spec);
      gtk_widget_set_name (row, name);
      g_signal_connect_swapped (row, "commit", G_CALLBACK (fb_form_commit), self);
      g_signal_connect_swapped (row, "expose", G_CALLBACK (fb_form_expose), self);
      if (spec->together)
        {
          g_signal_connect_swapped (row, "typed", G_CALLBACK (fb_form_refresh_soon), self);
          fb_form_restore_draft (self, FB_FIELD (row));
        }
    }
  fb_field_set_locked (FB_FIELD (row), !may_change (self, spec));
  fb_form_place_row (self, identity, row);
}

static const char *
or_empty (const char *text)
{
  return text ? text : "";
}

static void
add_to_tally (FbForm *self, const char *identity, const FbFieldSpec *spec)
{
  const char *value = or_empty (spec->value), *help = or_empty (spec->help),
             *suffix = or_empty (spec->suffix);
  Tally *tally = g_hash_table_lookup (self->tallies, identity);

  if (!tally)
    {
      tally = g_malloc0 (sizeof *tally + strlen (value) + strlen (help) + strlen (suffix) + 3);
      tally->value = (char *) (tally + 1);
      tally->help = g_stpcpy (tally->value, value) + 1;
      tally->suffix = g_stpcpy (tally->help, help) + 1;
      g_stpcpy (tally->suffix, suffix);
      g_hash_table_insert (self->tallies, g_strdup (identity), tally);
    }
  tally->counts[self->tallied->kind]++;
  tally->mixed |= !g_str_equal (value, tally->value);
  tally->mixed_help |= !g_str_equal (help, tally->help);
  tally->mixed_suffix |= !g_str_equal (suffix, tally->suffix);
}

static GStrv
prepend (const char *first, const char *const *others)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add (builder, first);
  g_strv_builder_addv (builder, (const char **) others);
  return g_strv_builder_end (builder);
}

static void
place_shared_field (FbForm *self, const char *name, FbFieldSpec spec, const Tally *tally)
{
  const char *const states[] = { "true", "false", NULL }, *const state_labels[] = { _ ("On"), _ ("Off"),
                                                                                    NULL };
  g_auto (GStrv) choices = NULL;
  g_auto (GStrv) labels = NULL;

  for (FbItemKind kind = 0; kind < FB_N_ITEM_KINDS; kind++)
    if (tally->counts[kind] == 0)
      spec.spared |= 1u << kind;
    else if (tally->counts[kind] < self->census[kind])
      return;

  spec.help = tally->mixed_help ? NULL : spec.help;
  spec.suffix = tally->mixed_suffix ? "" : spec.suffix;
  spec.mixed = tally->mixed;
  if (spec.mixed)
    {
      spec.value = NULL;
      spec.placeholder = _ ("Mixed");
    }

  /* A switch has no third place, and to turn all off it would first turn all on. */
  if (spec.mixed && spec.kind == FB_EDITOR_SWITCH)
    {
      spec.kind = FB_EDITOR_CHOICE;
      spec.choices = states;
      spec.labels = state_labels;
    }
  if (spec.mixed && spec.kind == FB_EDITOR_CHOICE)
    {
      labels = prepend (spec.placeholder, spec.labels ? spec.labels : spec.choices);
      choices = prepend (MIXED, spec.choices);
      spec.labels = (const char *const *) labels;
      spec.choices = (const char *const *) choices;
      spec.value = MIXED;
    }
  place_field (self, name, &spec);
}

void
fb_form_field (FbForm *self, const FbFieldSpec *spec)
{
  g_autofree char *name = dup_name (spec->section, spec->key);
  g_autofree char *identity = NULL;

  if (!fb_form_is_shared (self))
    {
      place_field (self, name, spec);
      return;
    }
  if (spec->personal || spec->subject)
    return;

  identity = dup_identity (name, spec);
  if (self->tallied)
    add_to_tally (self, identity, spec);
  else
    place_shared_field (self, name, *spec, g_hash_table_lookup (self->tallies, identity));
}

char *
fb_form_dup_typed (FbForm *self, const char *section, const char *key)
{
  g_autofree char *name = dup_name (section, key);

  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self)); row;
       row = gtk_widget_get_next_sibling (row))
    if (g_str_equal (gtk_widget_get_name (row), name))
      return fb_field_dup_typed (FB_FIELD (row));
  return NULL;
}

static void
place_text (FbForm *self, const char *style, const char *text)
{
  g_autofree char *identity = g_strjoin (" ", style, text, NULL);
  GtkWidget *row = g_hash_table_lookup (self->rows, identity);

  if (!row)
    {
      row = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                          PANGO_WRAP_WORD_CHAR, NULL);
      gtk_widget_add_css_class (row, style);
    }
  fb_form_place_row (self, identity, row);
}

/* Rows that are no longer declared collect at the end. */
void
fb_form_place_row (FbForm *self, const char *identity, GtkWidget *row)
{
  if (self->heading)
    place_text (self, "section", g_steal_pointer (&self->heading));
  if (!gtk_widget_get_parent (row))
    g_hash_table_insert (self->rows, g_strdup (identity), row);
  if (!gtk_widget_get_parent (row) ||
      (gtk_widget_get_prev_sibling (row) != self->last_row && row != self->last_row))
    gtk_widget_insert_after (row, GTK_WIDGET (self), self->last_row);
  self->last_row = row;
}

void
fb_form_text (FbForm *self, const char *style, const char *text)
{
  if (text && *text && !fb_form_is_shared (self))
    place_text (self, style, text);
}

void
fb_form_heading (FbForm *self, const char *text)
{
  self->heading = text;
}

static GtkWidget *
label_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                       PANGO_ELLIPSIZE_MIDDLE, NULL);
}

void
fb_form_action (FbForm *self, const char *text, const char *icon, const char *action, GVariant *target)
{
  g_autoptr (GVariant) owned = target ? g_variant_ref_sink (target) : NULL;
  g_autofree char *printed = owned ? g_variant_print (owned, FALSE) : g_strdup ("");
  g_autofree char *identity = g_strjoin (" ", action, printed, text, NULL);
  GtkWidget *row = g_hash_table_lookup (self->rows, identity);

  if (fb_form_is_shared (self))
    return;
  if (!row)
    {
      GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

      gtk_box_append (GTK_BOX (content), label_new (text));
      gtk_box_append (GTK_BOX (content), gtk_image_new_from_icon_name (icon));
      row = g_object_new (GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "action-target", owned,
                          "action-name", action, NULL);
      gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
    }
  fb_form_place_row (self, identity, row);
}

void
fb_form_button (FbForm *self, const char *text, const char *action, FbId id)
{
  FbId part = fb_form_get_live (self, (FbRef){ id }).id;

  fb_form_action (self, text, "go-next-symbolic", action, g_variant_new_uint32 (part ? part : id));
}

void
fb_form_link (FbForm *self, const char *text, FbId id)
{
  fb_form_button (self, text, "win.show-item", id);
}

static void
on_disclosure_clicked (FbForm *self, GObject *button)
{
  g_object_set_data (button, "open", g_object_get_data (button, "open") ? NULL : button);
  fb_form_refresh (self);
}

gboolean
fb_form_disclosure (FbForm *self, const char *key, const char *title, const char *detail,
                    gboolean open_at_first)
{
  g_autofree char *name = dup_name ("more", key);
  GtkWidget *row = g_hash_table_lookup (self->rows, name), *content, *arrow;
  gboolean open;

  if (fb_form_is_shared (self))
    return FALSE;
  if (!row)
    {
      content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
      gtk_box_append (GTK_BOX (content), gtk_image_new ());
      gtk_box_append (GTK_BOX (content), label_new (NULL));
      gtk_box_append (GTK_BOX (content),
                      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
      gtk_widget_add_css_class (gtk_widget_get_last_child (content), "detail");
      row = g_object_new (GTK_TYPE_BUTTON, "name", name, "child", content, "has-frame", FALSE, NULL);
      gtk_widget_add_css_class (row, "disclosure");
      g_object_set_data (G_OBJECT (row), "open", open_at_first ? row : NULL);
      g_signal_connect_swapped (row, "clicked", G_CALLBACK (on_disclosure_clicked), self);
    }

  open = g_object_get_data (G_OBJECT (row), "open") != NULL;
  content = gtk_button_get_child (GTK_BUTTON (row));
  arrow = gtk_widget_get_first_child (content);
  if (g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (arrow)),
                 open ? "pan-down-symbolic" : "pan-end-symbolic"))
    gtk_image_set_from_icon_name (GTK_IMAGE (arrow), open ? "pan-down-symbolic" : "pan-end-symbolic");
  fb_editor_set_text (gtk_widget_get_next_sibling (arrow), title);
  fb_editor_set_text (gtk_widget_get_last_child (content), or_empty (detail));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_EXPANDED, open, -1);
  fb_form_place_row (self, name, row);
  return open;
}
