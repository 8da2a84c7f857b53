#include "ui/links/fb-tag-picker.h"

#include "ui/find/fb-session-catalog.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define MOST_LISTED 60
#define MOST_CHOSEN 2000

struct _FbTagPicker
{
  GtkBox parent_instance;

  GtkWidget *search, *list, *scroller, *count, *all;

  FbSession *session;
  GPtrArray *chosen;
  GPtrArray *found; /* the tags that match, best first, MOST_CHOSEN at most */
  guint n_matches;
};

G_DEFINE_FINAL_TYPE (FbTagPicker, fb_tag_picker, GTK_TYPE_BOX)

const GPtrArray *
fb_tag_picker_get_chosen (FbTagPicker *self)
{
  return self->chosen;
}

const char *
fb_tag_picker_get_typed (FbTagPicker *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->search));
}

static gboolean
is_chosen (FbTagPicker *self, const char *tag, guint *index)
{
  return g_ptr_array_find_with_equal_func (self->chosen, tag, g_str_equal, index);
}

static void
set_chosen (FbTagPicker *self, const char *tag, gboolean wanted)
{
  guint index;

  if (!is_chosen (self, tag, &index))
    {
      if (wanted)
        g_ptr_array_add (self->chosen, g_strdup (tag));
    }
  else if (!wanted)
    g_ptr_array_remove_index (self->chosen, index);
}

/* ---- Finding ---- */

static gboolean
is_live (const FbModel *model, const FbItem *item, FbRef subject)
{
  FbVariableInfo info;

  return item->kind <= FB_ITEM_MODULE && item->scope != FB_SCOPE_MEMBER &&
         fb_model_describe (model, subject, &info) && info.type != FB_FLUID;
}

static int
compare_hits (gconstpointer a, gconstpointer b)
{
  return ((const FbHit *) b)->score - ((const FbHit *) a)->score;
}

static void
find (FbTagPicker *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  const FbCatalog *catalog = fb_session_get_catalog (self->session);
  g_autoptr (FbSearch) search = fb_search_new (fb_tag_picker_get_typed (self));
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (FbHit));

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    for (const FbEntry *entry = fb_catalog_get_entries (catalog, item->id); entry->key; entry++)
      if (fb_search_matches (search, entry->key) && is_live (model, item, entry->subject))
        {
          /* With nothing typed, what someone has troubled to name comes first. */
          FbHit hit = { fb_search_is_empty (search) ? entry->subject.port == 0
                                                    : fb_search_score (search, entry->key),
                        entry->subject };

          g_array_append_val (hits, hit);
        }
  g_array_sort (hits, compare_hits);
  self->n_matches = hits->len;
  g_ptr_array_set_size (self->found, 0);
  for (guint i = 0; i < MIN (hits->len, MOST_CHOSEN); i++)
    g_ptr_array_add (self->found, fb_model_dup_tag (model, g_array_index (hits, FbHit, i).subject));
}

/* ---- Showing ---- */

static void
show_count (FbTagPicker *self)
{
  g_autofree char *count = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u tag chosen", "%u tags chosen", self->chosen->len), self->chosen->len);
  g_autofree char *all = g_strdup_printf (_ ("Choose All %u"), self->n_matches);

  fb_show_text (self->count, self->n_matches == 0 ? _ ("No tag matches. Try other words.") : count);
  gtk_button_set_label (GTK_BUTTON (self->all), all);
  gtk_widget_set_sensitive (self->all, self->n_matches > 0 && self->n_matches <= MOST_CHOSEN);
}

static void
on_toggled (FbTagPicker *self, GtkCheckButton *check)
{
  set_chosen (self, gtk_widget_get_name (GTK_WIDGET (check)), gtk_check_button_get_active (check));
  show_count (self);
}

static void
add_row (FbTagPicker *self, const char *tag)
{
  const FbModel *model = fb_session_get_model (self->session);
  GtkWidget *line = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 12, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "name", tag, "child", line, "active",
                                   is_chosen (self, tag, NULL), NULL);
  FbVariableInfo info = { 0 };
  FbRef variable;

  if (fb_model_resolve (model, tag, &variable, NULL))
    fb_model_describe (model, variable, &info);
  gtk_label_set_width_chars (GTK_LABEL (fb_add_label (line, tag, NULL)), 12);
  fb_add_label (line, info.desc, "dim-label");
  fb_name_control (check, tag);
  g_signal_connect_object (check, "toggled", G_CALLBACK (on_toggled), self, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (self->list), check);
}

/* With nothing typed, those that are chosen come first. */
static void
fill (FbTagPicker *self)
{
  guint n_first = *fb_tag_picker_get_typed (self) ? 0 : MIN (self->chosen->len, MOST_LISTED);
  guint n_rows = n_first;

  find (self);
  fb_empty_box (self->list);
  for (guint i = 0; i < n_first; i++)
    add_row (self, self->chosen->pdata[i]);
  for (guint i = 0; i < self->found->len && n_rows < MOST_LISTED; i++)
    if (n_first == 0 || !is_chosen (self, self->found->pdata[i], NULL))
      {
        add_row (self, self->found->pdata[i]);
        n_rows++;
      }
  if (self->n_matches > n_rows)
    fb_add_label (self->list, _ ("There are more. Type to narrow them down."), "hint");
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)), 0);
  show_count (self);
}

/* ---- Choosing ---- */

void
fb_tag_picker_choose (FbTagPicker *self, const char *tag)
{
  set_chosen (self, tag, TRUE);
  if (*fb_tag_picker_get_typed (self))
    gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  else
    fill (self);
}

/* Only outputs and named variables are listed, but any port can be typed in full. */
static void
on_activate (FbTagPicker *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  g_autofree char *typed = g_strstrip (g_strdup (fb_tag_picker_get_typed (self)));
  g_autofree char *tag = NULL;
  FbRef variable;

  if (*typed && fb_model_resolve (model, typed, &variable, NULL))
    tag = fb_model_dup_tag (model, variable);
  else if (*typed && self->found->len > 0)
    tag = g_strdup (self->found->pdata[0]);

  if (tag)
    fb_tag_picker_choose (self, tag);
  else
    gtk_widget_activate_default (GTK_WIDGET (self));
}

static int
compare_tags (gconstpointer a, gconstpointer b)
{
  g_autofree char *first = fb_make_sort_key (*(const char *const *) a);
  g_autofree char *second = fb_make_sort_key (*(const char *const *) b);

  return strcmp (first, second);
}

static void
choose_all (FbTagPicker *self)
{
  g_ptr_array_sort (self->found, compare_tags);
  for (guint i = 0; i < self->found->len; i++)
    set_chosen (self, self->found->pdata[i], TRUE);
  fill (self);
}

/* ---- The object ---- */

static gboolean
fb_tag_picker_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (FB_TAG_PICKER (widget)->search);
}

static void
fb_tag_picker_finalize (GObject *object)
{
  FbTagPicker *self = FB_TAG_PICKER (object);

  g_ptr_array_unref (self->chosen);
  g_ptr_array_unref (self->found);
  g_object_unref (self->session);
  G_OBJECT_CLASS (fb_tag_picker_parent_class)->finalize (object);
}

static void
fb_tag_picker_class_init (FbTagPickerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_tag_picker_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = fb_tag_picker_grab_focus;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "tagpicker");
}

static void
fb_tag_picker_init (FbTagPicker *self)
{
  GtkWidget *foot;

  self->chosen = g_ptr_array_new_with_free_func (g_free);
  self->found = g_ptr_array_new_with_free_func (g_free);
  self->search = g_object_new (GTK_TYPE_ENTRY, "name", "tag-search", "primary-icon-name",
                               "edit-find-symbolic", "placeholder-text", _ ("Name or description"), NULL);
  fb_name_control (self->search, _ ("Search"));
  gtk_box_append (GTK_BOX (self), self->search);

  self->list = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, NULL);
  self->scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand", TRUE,
                    "width-request", 400, "height-request", 280, "child", self->list, NULL);
  gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (gtk_widget_get_parent (self->list)), TRUE);
  gtk_box_append (GTK_BOX (self), self->scroller);

  foot = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 6, NULL);
  self->count = fb_add_label (foot, NULL, NULL);
  gtk_widget_set_hexpand (self->count, TRUE);
  self->all = g_object_new (GTK_TYPE_BUTTON, "name", "choose-all", "has-frame", FALSE, NULL);
  gtk_box_append (GTK_BOX (foot), self->all);

  g_signal_connect_object (self->search, "changed", G_CALLBACK (fill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search, "activate", G_CALLBACK (on_activate), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->all, "clicked", G_CALLBACK (choose_all), self, G_CONNECT_SWAPPED);
}

FbTagPicker *
fb_tag_picker_new (FbSession *session)
{
  FbTagPicker *self =
      g_object_new (FB_TYPE_TAG_PICKER, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);

  self->session = g_object_ref (session);
  fill (self);
  return self;
}
