#include "ui/tuning/fb-form-parts.h"

#include "engine/commands/fb-read.h"
#include "ui/fb-question.h"
#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

/* ---- Rows ---- */

typedef struct
{
  char *name;
  guint most;
  FbFillFunc fill;
  gpointer user_data;
  GtkWidget *add;
} Rows;

static void
rows_free (gpointer data)
{
  g_free (((Rows *) data)->name);
  g_free (data);
}

static Rows *
get_rows (GtkWidget *rows)
{
  return g_object_get_data (G_OBJECT (rows), "fb-rows");
}

/* Only the first row has captions, unless a row has several lines. */
static void
renumber (GtkWidget *rows)
{
  Rows *self = get_rows (rows);
  guint n = 0;

  for (GtkWidget *row = gtk_widget_get_first_child (rows); row; row = gtk_widget_get_next_sibling (row))
    {
      g_autofree char *name = g_strdup_printf ("%s-%u", self->name, ++n);
      GtkWidget *lines = gtk_widget_get_first_child (row), *line = gtk_widget_get_first_child (lines);

      gtk_widget_set_name (row, name);
      if (line == gtk_widget_get_last_child (lines))
        for (GtkWidget *field = gtk_widget_get_first_child (line); field;
             field = gtk_widget_get_next_sibling (field))
          gtk_widget_set_visible (gtk_widget_get_first_child (field), n == 1);
    }
  gtk_widget_set_sensitive (self->add, n < self->most);
}

static void
remove_row (GtkWidget *row)
{
  GtkWidget *rows = gtk_widget_get_parent (row);

  gtk_widget_set_sensitive (get_rows (rows)->add, TRUE);
  gtk_widget_grab_focus (get_rows (rows)->add);
  gtk_box_remove (GTK_BOX (rows), row);
  renumber (rows);
}

GtkWidget *
fb_rows_add (GtkWidget *rows)
{
  Rows *self = get_rows (rows);
  GtkWidget *row, *button;

  if (!gtk_widget_get_sensitive (self->add))
    return NULL;
  row = fb_add_box (rows, GTK_ORIENTATION_HORIZONTAL, 2, NULL);
  self->fill (fb_add_box (row, GTK_ORIENTATION_VERTICAL, 4, NULL), self->user_data);
  button = fb_add_button (row, "remove", _ ("Remove"), "list-remove-symbolic", NULL);
  g_object_set (button, "has-frame", FALSE, "valign", GTK_ALIGN_END, NULL);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (remove_row), row);
  renumber (rows);
  return row;
}

void
fb_rows_clear (GtkWidget *rows)
{
  fb_empty_box (rows);
  renumber (rows);
}

static void
on_add_clicked (GtkWidget *rows)
{
  GtkWidget *row = fb_rows_add (rows);

  if (row)
    gtk_widget_child_focus (row, GTK_DIR_TAB_FORWARD);
}

GtkWidget *
fb_add_rows (GtkWidget *box, const char *name, const char *title, const char *add_label, guint most,
             FbFillFunc fill, gpointer user_data)
{
  g_autofree char *add_name = g_strconcat (name, "-add", NULL);
  GtkWidget *group = fb_add_box (box, GTK_ORIENTATION_VERTICAL, 0, NULL);
  GtkWidget *head = fb_add_box (group, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  GtkWidget *rows = fb_add_box (group, GTK_ORIENTATION_VERTICAL, 6, NULL);
  Rows *self = g_new (Rows, 1);

  gtk_widget_set_hexpand (fb_add_label (head, title, "heading"), TRUE);
  *self = (Rows){ g_strdup (name), most, fill, user_data,
                  fb_add_button (head, add_name, add_label, "list-add-symbolic", NULL) };
  gtk_button_set_has_frame (GTK_BUTTON (self->add), FALSE);
  g_object_set_data_full (G_OBJECT (rows), "fb-rows", self, rows_free);
  g_signal_connect_swapped (self->add, "clicked", G_CALLBACK (on_add_clicked), rows);
  return rows;
}

/* ---- Fields ---- */

GtkWidget *
fb_add_field (GtkWidget *box, const char *name, const char *label)
{
  GtkWidget *field = fb_add_box (box, GTK_ORIENTATION_VERTICAL, 2, NULL);

  gtk_widget_set_name (field, name);
  fb_add_label (field, label, "caption dim-label");
  return field;
}

static gpointer
hold (GtkWidget *field, gpointer control, const char *label)
{
  if (!gtk_widget_get_parent (control))
    gtk_box_append (GTK_BOX (field), control);
  if (GTK_IS_ENTRY (control))
    gtk_entry_set_activates_default (control, TRUE);
  g_object_set_data (G_OBJECT (field), "fb-control", control);
  g_object_set_data_full (control, "fb-label", g_strdup (label), g_free);
  fb_name_control (control, label);
  return control;
}

GtkWidget *
fb_add_tag_field (GtkWidget *box, const char *name, const char *label, FbSession *session, FbNames names)
{
  GtkWidget *field = fb_add_field (box, name, label);
  GtkWidget *entry = hold (field, fb_add_name_entry (field, session, names), label);

  /* Picking a name activates it. */
  gtk_entry_set_activates_default (GTK_ENTRY (entry), FALSE);
  return entry;
}

GtkWidget *
fb_add_number_field (GtkWidget *box, const char *name, const char *label, const char *placeholder)
{
  return hold (fb_add_field (box, name, label),
               g_object_new (GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 6, "placeholder-text",
                             placeholder, "truncate-multiline", TRUE, NULL),
               label);
}

GtkWidget *
fb_add_count_field (GtkWidget *box, const char *name, const char *label, double value, double most,
                    double step)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (0, most, step);

  g_object_set (spin, "value", value, "width-chars", 3, "max-width-chars", 3, NULL);
  return hold (fb_add_field (box, name, label), spin, label);
}

static void
set_up_text (GtkListItemFactory *factory, GtkListItem *item, gpointer most_chars)
{
  GtkWidget *label = fb_add_label (NULL, NULL, NULL);

  g_object_set (label, "max-width-chars", GPOINTER_TO_INT (most_chars), "hexpand", TRUE, "ellipsize",
                PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_list_item_set_child (item, label);
}

static void
bind_text (GtkListItemFactory *factory, GtkListItem *item)
{
  fb_show_text (gtk_list_item_get_child (item), gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static GtkListItemFactory *
text_factory_new (int most_chars)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_text), GINT_TO_POINTER (most_chars));
  g_signal_connect (factory, "bind", G_CALLBACK (bind_text), NULL);
  return factory;
}

/* A long choice must not widen the form. */
GtkDropDown *
fb_add_list_field (GtkWidget *box, const char *name, const char *label, GtkStringList *texts)
{
  g_autoptr (GtkListItemFactory) chosen = text_factory_new (10), listed = text_factory_new (50);

  return hold (fb_add_field (box, name, label),
               g_object_new (GTK_TYPE_DROP_DOWN, "model", texts, "factory", chosen, "list-factory", listed,
                             "hexpand", TRUE, NULL),
               label);
}

GtkDropDown *
fb_add_choice_field (GtkWidget *box, const char *name, const char *label, const char *const *choices)
{
  g_autoptr (GtkStringList) texts = gtk_string_list_new (choices);

  return fb_add_list_field (box, name, label, texts);
}

gpointer
fb_find_field (GtkWidget *row, const char *name)
{
  gpointer found =
      g_str_equal (gtk_widget_get_name (row), name) ? g_object_get_data (G_OBJECT (row), "fb-control") : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (row); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = fb_find_field (child, name);
  return found;
}

char *
fb_dup_field (GtkWidget *row, const char *name)
{
  return fb_question_dup_answer (fb_find_field (row, name));
}

void
fb_set_field (GtkWidget *row, const char *name, const char *text)
{
  gtk_editable_set_text (fb_find_field (row, name), text ? text : "");
}

gboolean
fb_read_field (GtkWidget *row, const char *name, double *value, GError **error)
{
  GtkWidget *entry = fb_find_field (row, name);
  const char *label = g_object_get_data (G_OBJECT (entry), "fb-label");
  g_autofree char *typed = fb_dup_field (row, name), *word = NULL;

  if (*typed == '\0' && !isnan (*value))
    return TRUE;
  if (*typed == '\0')
    fb_refuse (error, _ ("Give a number for “%s”."), label);
  else if ((word = fb_entry_to_word (typed, error)) && fb_read_number (label, word, TRUE, value, error))
    return TRUE;
  gtk_widget_grab_focus (entry);
  return FALSE;
}
