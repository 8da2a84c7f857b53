#include "ui/lessons/fb-cards.h"

#include "ui/lessons/fb-training-forms.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_CARDS (fb_cards_get_type ())
G_DECLARE_FINAL_TYPE (FbCards, fb_cards, FB, CARDS, GtkBox)

struct _FbCards
{
  GtkBox parent_instance;

  FbSession *session;
  FbId holder;
  FbItemKind kind;
  GtkWidget *column;
  GHashTable *cards; /* from ID to Card */
};

G_DEFINE_FINAL_TYPE (FbCards, fb_cards, GTK_TYPE_BOX)

typedef struct
{
  FbCards *cards;
  FbId id;
  GtkWidget *box, *toggle, *arrow, *summary, *detail, *problem;
  GtkWidget *form; /* made when it is first opened */
} Card;

static const struct
{
  const char *heading, *explanation, *addition;
} texts[FB_N_ITEM_KINDS] = {
  [FB_ITEM_EFFECT] = { N_ ("Effects"), N_ ("What it does to the plant. The severity scales each value."),
                       N_ ("Add Effect") },
  [FB_ITEM_EVENT] = { N_ ("Events"),
                      N_ ("What happens to the plant, at a time or on a condition. The trainee sees only the "
                          "effects."),
                      N_ ("Add Event") },
  [FB_ITEM_ENDING] = { N_ ("End Conditions"), N_ ("With none, the lesson lasts until its time limit."),
                       N_ ("Add End Condition") },
  [FB_ITEM_OBJECTIVE] = { N_ ("Objectives"),
                          N_ ("The score is the share of the weights that are met. Times count from the "
                              "start."),
                          N_ ("Add Objective") },
  [FB_ITEM_ANSWER] = { N_ ("Model Answer"),
                       N_ ("What a good operator does. It shows that the lesson can be passed."),
                       N_ ("Add Action") },
};

/* ---- Commands ---- */

typedef struct
{
  FbCards *cards;
  FbId id; /* of what is to be deleted; else 0, and then that of the new item */
} Change;

static char *
build_change (const FbModel *model, gpointer data, GError **error)
{
  Change *change = data;
  const char *verb = fb_item_kind_name (change->cards->kind);
  const FbItem *item = fb_model_get (model, change->id ? change->id : change->cards->holder);
  g_autofree char *base = NULL, *name = NULL;

  if (!item)
    return NULL;
  if (change->id)
    return g_strconcat ("delete ", item->name, NULL);

  base = g_strconcat (item->name, "-", verb, "-1", NULL);
  name = fb_model_make_name (model, base);
  change->id = fb_model_get_next_id (model);
  return g_strdup_printf ("%s %s %s=%s", verb, name, fb_kind_get_parent_key (change->cards->kind),
                          item->name);
}

static void
on_changed (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autofree Change *change = data;
  g_autoptr (GtkWidget) cards = GTK_WIDGET (change->cards);
  g_autoptr (GError) error = NULL;

  if (fb_session_submit_finish (FB_SESSION (session), result, NULL, &error))
    fb_cards_open (cards, change->id);
  else if (gtk_widget_get_root (cards))
    gtk_widget_activate_action (cards, "win.toast", "s", error->message);
}

static void
submit (FbCards *self, FbId doomed)
{
  Change change = { g_object_ref (self), doomed };

  fb_session_submit_built (self->session, build_change, FB_SUBMIT_NONE, on_changed,
                           g_memdup2 (&change, sizeof change));
}

static void
on_add_clicked (FbCards *self)
{
  submit (self, 0);
}

static void
on_delete_clicked (Card *card)
{
  submit (card->cards, card->id);
}

/* ---- Cards ---- */

static void
on_toggled (Card *card)
{
  gboolean is_open = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (card->toggle));

  if (!card->form)
    {
      card->form = fb_form_new (card->cards->session, &card->id, 1, 0, fb_declare_training);
      gtk_box_insert_child_after (GTK_BOX (card->box), card->form, gtk_widget_get_first_child (card->box));
    }
  gtk_widget_set_visible (card->form, is_open);
  gtk_image_set_from_icon_name (GTK_IMAGE (card->arrow), is_open ? "pan-down-symbolic" : "pan-end-symbolic");
}

static Card *
card_new (FbCards *self, FbId id)
{
  Card *card = g_new0 (Card, 1);
  GtkWidget *head, *line = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 8, NULL), *button;

  card->cards = self;
  card->id = id;
  card->box = fb_add_box (self->column, GTK_ORIENTATION_VERTICAL, 0, "card");
  head = fb_add_box (card->box, GTK_ORIENTATION_HORIZONTAL, 0, "head");
  card->arrow = gtk_image_new_from_icon_name ("pan-end-symbolic");
  gtk_box_append (GTK_BOX (line), card->arrow);
  card->summary = fb_add_label (line, NULL, NULL);
  card->detail = fb_add_label (line, NULL, "dim-label numeric");
  gtk_widget_set_hexpand (card->summary, TRUE);
  card->toggle = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", line, "has-frame", FALSE, NULL);
  gtk_box_append (GTK_BOX (head), card->toggle);
  button = fb_add_button (head, "delete", _ ("Delete"), "user-trash-symbolic", NULL);
  gtk_widget_add_css_class (button, "flat");
  card->problem = fb_add_wrapping_label (card->box, "problem");

  g_signal_connect_swapped (card->toggle, "toggled", G_CALLBACK (on_toggled), card);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_delete_clicked), card);
  g_hash_table_insert (self->cards, GUINT_TO_POINTER (id), card);
  return card;
}

static void
show_item (Card *card, const FbItem *item)
{
  g_autofree char *summary = fb_training_dup_summary (fb_session_get_model (card->cards->session), item);
  g_autofree char *detail = fb_training_dup_detail (item);
  g_autofree char *problems = fb_training_dup_problems (card->cards->session, item->id);

  gtk_widget_set_name (card->box, item->name);
  fb_name_control (card->toggle, summary);
  fb_show_text (card->summary, summary);
  fb_show_text (card->detail, detail);
  fb_show_remark (card->problem, problems);
}

static gboolean
remove_if_gone (gpointer id, gpointer data, gpointer cards)
{
  FbCards *self = cards;
  Card *card = data;
  const FbItem *item = fb_model_get (fb_session_get_model (self->session), card->id);

  if (item && item->parent == self->holder)
    return FALSE;
  gtk_box_remove (GTK_BOX (self->column), card->box);
  return TRUE;
}

/* Objectives and effects have no time, and so stay in the order in which they were made. */
static int
compare_times (gconstpointer a, gconstpointer b)
{
  gint64 first = fb_training_get_us (*(const FbItem *const *) a, "at");
  gint64 second = fb_training_get_us (*(const FbItem *const *) b, "at");

  return (first > second) - (first < second);
}

static void
update (FbCards *self)
{
  const FbModel *model = fb_session_get_model (self->session);
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  GtkWidget *last = NULL;

  g_hash_table_foreach_remove (self->cards, remove_if_gone, self);
  for (const FbItem *item = NULL; (item = fb_model_next_of (model, self->kind, item));)
    if (item->parent == self->holder)
      g_ptr_array_add (items, (gpointer) item);
  g_ptr_array_sort (items, compare_times);

  for (guint i = 0; i < items->len; i++)
    {
      const FbItem *item = items->pdata[i];
      Card *card = g_hash_table_lookup (self->cards, GUINT_TO_POINTER (item->id));

      card = card ? card : card_new (self, item->id);
      show_item (card, item);
      if (gtk_widget_get_prev_sibling (card->box) != last)
        gtk_box_reorder_child_after (GTK_BOX (self->column), card->box, last);
      last = card->box;
    }
  gtk_widget_set_visible (self->column, last != NULL);
}

void
fb_cards_open (GtkWidget *cards, FbId id)
{
  FbCards *self = FB_CARDS (cards);
  Card *wanted = g_hash_table_lookup (self->cards, GUINT_TO_POINTER (id)), *card;
  GHashTableIter iter;

  if (!wanted || !gtk_widget_get_root (cards))
    return;
  for (g_hash_table_iter_init (&iter, self->cards); g_hash_table_iter_next (&iter, NULL, (gpointer *) &card);)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (card->toggle), card == wanted);
  gtk_widget_grab_focus (gtk_widget_get_first_child (wanted->form));
}

static void
fb_cards_finalize (GObject *object)
{
  g_hash_table_unref (FB_CARDS (object)->cards);
  g_object_unref (FB_CARDS (object)->session);
  G_OBJECT_CLASS (fb_cards_parent_class)->finalize (object);
}

static void
fb_cards_class_init (FbCardsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_cards_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "cards");
}

static void
fb_cards_init (FbCards *self)
{
  self->cards = g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

GtkWidget *
fb_cards_new (FbSession *session, FbId holder, FbItemKind kind)
{
  FbCards *self = g_object_new (FB_TYPE_CARDS, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
  GtkWidget *head = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 12, NULL);
  GtkWidget *words = fb_add_box (head, GTK_ORIENTATION_VERTICAL, 2, NULL);

  self->session = g_object_ref (session);
  self->holder = holder;
  self->kind = kind;
  gtk_widget_set_hexpand (words, TRUE);
  fb_add_label (words, _ (texts[kind].heading), "heading");
  fb_show_remark (fb_add_wrapping_label (words, "dim-label caption"), _ (texts[kind].explanation));
  g_signal_connect_swapped (fb_add_button (head, "add", _ (texts[kind].addition), NULL, NULL), "clicked",
                            G_CALLBACK (on_add_clicked), self);
  self->column = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_VERTICAL, 6, NULL);

  g_signal_connect_object (session, "model-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "problems-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
