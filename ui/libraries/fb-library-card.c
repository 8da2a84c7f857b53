#include "ui/libraries/fb-library-card.h"

#include "engine/sdk/fb-instrument-entry.h"
#include "ui/fb-glyph-icon.h"
#include "ui/libraries/fb-library-words.h"
#include "ui/libraries/fb-shelf.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *label, *style;
} states[] = {
  [FB_LIBRARY_LOADED] = { N_ ("Loaded"), "state success" },
  [FB_LIBRARY_STALE] = { N_ ("Old Code Runs"), "state warning" },
  [FB_LIBRARY_REFUSED] = { N_ ("Refused"), "state error" },
  [FB_LIBRARY_WITHHELD] = { N_ ("Left Out"), "state warning" },
  [FB_LIBRARY_FOREIGN] = { N_ ("Not a Library"), "state dim-label" },
};

static GtkWidget *
card_new (const char *prefix, const FbOrigin *origin, const char *state, const char *style)
{
  g_autofree char *name = g_strconcat (prefix, origin->library, NULL);
  g_autofree char *title = fb_library_dup_title (origin->library, origin->version);
  GtkWidget *card = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 4, "card library");
  GtkWidget *head = fb_add_box (card, GTK_ORIENTATION_HORIZONTAL, 10, NULL);

  gtk_widget_set_name (card, name);
  fb_add_label (head, title, "heading");
  gtk_widget_set_hexpand (fb_add_label (head, origin->author, "dim-label"), TRUE);
  gtk_label_set_ellipsize (GTK_LABEL (fb_add_label (head, state, style)), PANGO_ELLIPSIZE_NONE);
  return card;
}

/* It can be copied, as into a search or a message to the author. */
static void
add_text (GtkWidget *card, const char *text, const char *style)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  if (*text)
    g_object_set (fb_add_wrapping_label (card, style), "label", text, "visible", TRUE, "selectable", TRUE,
                  "focusable", FALSE, "attributes", attributes, NULL);
}

static void
add_member (GtkWidget *card, GtkWidget *icon, const char *name, const char *summary)
{
  GtkWidget *row = fb_add_box (card, GTK_ORIENTATION_HORIZONTAL, 10, "member");

  gtk_widget_set_size_request (icon, 26, 26);
  gtk_box_append (GTK_BOX (row), icon);
  gtk_label_set_width_chars (GTK_LABEL (fb_add_label (row, name, NULL)), 14);
  g_object_set (fb_add_label (row, summary, "dim-label"), "hexpand", TRUE, "max-width-chars", 1, NULL);
}

static void
add_algorithms (GtkWidget *card, const GPtrArray *algorithms)
{
  if (algorithms->len > 0)
    fb_add_label (card, _ ("Algorithms"), "section");
  for (guint i = 0; i < algorithms->len; i++)
    {
      const FbAlgorithm *algorithm = algorithms->pdata[i];
      GtkWidget *icon = g_object_new (FB_TYPE_GLYPH_ICON, NULL);

      fb_glyph_icon_set_algorithm (FB_GLYPH_ICON (icon), algorithm);
      add_member (card, icon, algorithm->name, algorithm->summary);
    }
}

static void
add_instruments (GtkWidget *card, const FbInstrumentEntry *const *instruments)
{
  if (instruments && instruments[0])
    fb_add_label (card, _ ("Instruments"), "section");
  for (int i = 0; instruments && instruments[i]; i++)
    add_member (card, gtk_image_new_from_icon_name ("fb-display-symbolic"),
                instruments[i]->title ? instruments[i]->title : instruments[i]->name,
                instruments[i]->summary);
}

static void
add_time (GtkWidget *card, gint64 loaded_us)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (loaded_us / G_USEC_PER_SEC);
  /* Translators: a format of g_date_time_format() */
  /* xgettext:no-c-format */
  g_autofree char *text = time ? g_date_time_format (time, _ ("Loaded on %-d %B at %X")) : NULL;

  if (text)
    add_text (card, text, "caption dim-label");
}

static void
add_admission (GtkWidget *card, const char *path)
{
  GtkWidget *button = fb_add_button (card, "admit", _ ("Load Anyway"), NULL, NULL);

  g_object_set (button, "halign", GTK_ALIGN_START, "margin-top", 4, "action-target",
                g_variant_new_string (path), "action-name", "libraries.admit", NULL);
}

GtkWidget *
fb_library_card_new (const FbLibrary *library)
{
  const FbLibrary *here = fb_shelf_find_here (library);
  g_autofree char *path = here ? fb_path_dup_short (here->path) : g_strdup (library->path);
  GtkWidget *card = card_new ("library:", &(FbOrigin){ library->name, library->author, library->version },
                              _ (states[library->state].label), states[library->state].style);

  add_text (card, path, "caption dim-label");
  if (library->loaded_us > 0)
    add_time (card, library->loaded_us);
  add_text (card, library->problem, library->state == FB_LIBRARY_FOREIGN ? NULL : "problem");
  if (here && here->state == FB_LIBRARY_WITHHELD)
    add_admission (card, here->path);
  add_algorithms (card, library->algorithms);
  add_instruments (card, here && here->entry ? here->entry->instruments : NULL);
  return card;
}

GtkWidget *
fb_library_card_new_missing (const FbOrigin *origin, const GPtrArray *algorithms, guint n_modules)
{
  GtkWidget *card = card_new ("missing:", origin, _ ("Missing"), "state error");
  g_autofree char *text =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u block holds its outputs until these are loaded.",
                                    "%u blocks hold their outputs until these are loaded.", n_modules),
                       n_modules);

  add_text (card, text, "problem");
  add_algorithms (card, algorithms);
  return card;
}
