/* Add Maps: any number of tags, with the same keys. */
#include "engine/sdk/fb-words.h"
#include "ui/links/fb-link-dialogs.h"
#include "ui/links/fb-link-fields.h"
#include "ui/links/fb-map-commands.h"
#include "ui/links/fb-tag-picker.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbId link;
  const FbLinkKind *kind;
  FbTagPicker *picker;
  GPtrArray *controls; /* for each map key */
} Dialog;

static void
dialog_free (gpointer data)
{
  g_ptr_array_unref (((Dialog *) data)->controls);
  g_free (data);
}

/* Words that are typed count as a tag while none is chosen, and are then refused with the nearest name. */
static char *
build (const FbModel *model, gpointer data, GError **error)
{
  Dialog *self = data;
  const FbItem *link = fb_model_get (model, self->link);
  const GPtrArray *chosen = fb_tag_picker_get_chosen (self->picker);
  g_autofree char *typed = g_strstrip (g_strdup (fb_tag_picker_get_typed (self->picker)));
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();
  g_auto (GStrv) words = g_new0 (char *, self->controls->len + 1);

  if (!link || fb_link_kind_of (link) != self->kind)
    fb_refuse (error, _ ("The link was changed or deleted meanwhile."));
  else if (chosen->len == 0 && !*typed)
    fb_refuse (error, _ ("Choose a tag from the list."));
  else
    {
      for (guint i = 0; i < self->controls->len; i++)
        {
          GtkWidget *control = self->controls->pdata[i];

          words[i] = gtk_widget_get_sensitive (control)
                         ? fb_key_control_read (control, &self->kind->map_keys[i], error)
                         : g_strdup ("");
          if (!words[i])
            return NULL;
        }
      g_ptr_array_add (alone, typed);
      return fb_maps_build_addition (model, link, chosen->len > 0 ? chosen : alone,
                                     (const char *const *) words, error);
    }
  return NULL;
}

static gboolean
uses_key (const FbLinkKind *kind, const FbLinkEntry *entry, guint key)
{
  return !kind->uses_key || kind->uses_key (entry, key);
}

static void
dim_unused_keys (Dialog *self)
{
  g_autofree FbLinkValue *values = g_new0 (FbLinkValue, self->controls->len + 1);

  for (guint i = 0; i < self->controls->len; i++)
    if (self->kind->map_keys[i].is_word && GTK_IS_DROP_DOWN (self->controls->pdata[i]))
      values[i].number = gtk_drop_down_get_selected (self->controls->pdata[i]);
  for (guint i = 0; i < self->controls->len; i++)
    gtk_widget_set_sensitive (self->controls->pdata[i],
                              uses_key (self->kind, &(FbLinkEntry){ .values = values }, i));
}

/* The next map is most often like the last. */
static void
offer_choice (GtkDropDown *control, const FbLinkKind *kind, guint key, const FbLinkSpec *spec)
{
  const char *word = kind->map_keys[key].offer;
  GListModel *labels = gtk_drop_down_get_model (control);

  for (guint i = 0; spec && i < spec->n_entries; i++)
    if (uses_key (kind, &spec->entries[i], key))
      word = spec->entries[i].values[key].text;
  for (guint i = 0; word && i < g_list_model_get_n_items (labels); i++)
    if (g_ascii_strcasecmp (word, gtk_string_list_get_string (GTK_STRING_LIST (labels), i)) == 0)
      gtk_drop_down_set_selected (control, i);
}

static GtkWidget *
make_keys (Dialog *self, const FbModel *model)
{
  g_autoptr (FbLinkSpec) spec = fb_link_spec_new (model, fb_model_get (model, self->link), NULL, NULL);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);

  for (const FbLinkKey *key = self->kind->map_keys; key->name; key++)
    {
      GtkWidget *control = fb_add_key_control (grid, (int) self->controls->len, key);

      if (key == fb_link_kind_get_address_key (self->kind))
        gtk_entry_set_placeholder_text (GTK_ENTRY (control), _ ("Next free"));
      else if (key->type == FB_LINK_KEY_CHOICE)
        {
          offer_choice (GTK_DROP_DOWN (control), self->kind, self->controls->len, spec);
          g_signal_connect_swapped (control, "notify::selected", G_CALLBACK (dim_unused_keys), self);
        }
      g_ptr_array_add (self->controls, control);
    }
  dim_unused_keys (self);
  return GTK_WIDGET (grid);
}

FbQuestion *
fb_map_dialog_present (GtkWindow *parent, FbSession *session, const FbItem *link, const char *tag)
{
  Dialog *self = g_new0 (Dialog, 1);
  g_autofree char *title = g_strdup_printf (_ ("Add Maps to %s"), link->name);
  FbQuestion *question = fb_question_new (parent, title, _ ("_Add"), self, dialog_free);
  GtkWidget *columns = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 18, NULL);

  *self = (Dialog){ link->id, fb_link_kind_of (link), fb_tag_picker_new (session), g_ptr_array_new () };
  gtk_box_append (GTK_BOX (columns), GTK_WIDGET (self->picker));
  if (self->kind->map_keys && self->kind->map_keys->name)
    gtk_box_append (GTK_BOX (columns), make_keys (self, fb_session_get_model (session)));
  if (tag)
    fb_tag_picker_choose (self->picker, tag);
  fb_question_add (question, NULL, columns);
  fb_question_submit (question, session, build);
  gtk_widget_grab_focus (GTK_WIDGET (self->picker));
  gtk_window_present (GTK_WINDOW (question));
  return question;
}
