#include "ui/lessons/fb-training-page.h"

#include "ui/inspector/fb-column-scroller.h"
#include "ui/lessons/fb-cards.h"
#include "ui/lessons/fb-lesson-check.h"
#include "ui/lessons/fb-training-forms.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define FB_TYPE_TRAINING_PAGE (fb_training_page_get_type ())
G_DECLARE_FINAL_TYPE (FbTrainingPage, fb_training_page, FB, TRAINING_PAGE, GtkBox)

struct _FbTrainingPage
{
  GtkBox parent_instance;

  FbSession *session;
  FbId id;
  GtkStack *stack;
  GtkWidget *form, *problem, *cards[FB_N_ITEM_KINDS];
};

G_DEFINE_FINAL_TYPE (FbTrainingPage, fb_training_page, GTK_TYPE_BOX)

static void
show_problems (FbTrainingPage *self)
{
  g_autofree char *problems = fb_training_dup_problems (self->session, self->id);

  fb_show_remark (self->problem, problems);
}

/* Returns the tab's column, which ends with the cards of @kind. */
static GtkWidget *
add_tab (FbTrainingPage *self, const char *title, FbItemKind kind)
{
  GtkWidget *column = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 18, "column");
  GtkWidget *clamp =
      g_object_new (ADW_TYPE_CLAMP, "maximum-size", 820, "tightening-threshold", 820, "child", column, NULL);

  self->cards[kind] = fb_cards_new (self->session, self->id, kind);
  gtk_box_append (GTK_BOX (column), self->cards[kind]);
  gtk_stack_add_titled (self->stack, fb_column_scroller_new (clamp), fb_item_kind_name (kind), title);
  return column;
}

static void
add_lesson_tabs (FbTrainingPage *self)
{
  add_tab (self, _ ("Events"), FB_ITEM_EVENT);
  add_tab (self, _ ("Objectives"), FB_ITEM_OBJECTIVE);
  gtk_box_prepend (GTK_BOX (add_tab (self, _ ("Model Answer"), FB_ITEM_ANSWER)),
                   fb_lesson_check_new (self->session, self->id));
  gtk_box_prepend (GTK_BOX (self),
                   g_object_new (GTK_TYPE_STACK_SWITCHER, "name", "tabs", "stack", self->stack, "halign",
                                 GTK_ALIGN_CENTER, "margin-top", 12, "margin-bottom", 6, NULL));
}

static void
fb_training_page_finalize (GObject *object)
{
  g_object_unref (FB_TRAINING_PAGE (object)->session);
  G_OBJECT_CLASS (fb_training_page_parent_class)->finalize (object);
}

static void
fb_training_page_class_init (FbTrainingPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_training_page_finalize;
}

static void
fb_training_page_init (FbTrainingPage *self)
{
  self->stack = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->stack));
}

GtkWidget *
fb_training_page_new (FbSession *session, const FbItem *item)
{
  FbTrainingPage *self = g_object_new (FB_TYPE_TRAINING_PAGE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *card = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, "card own");

  self->session = g_object_ref (session);
  self->id = item->id;
  self->form = fb_form_new (session, &item->id, 1, 0, fb_declare_training);
  gtk_box_append (GTK_BOX (card), self->form);
  self->problem = fb_add_wrapping_label (card, "problem");
  gtk_box_prepend (GTK_BOX (add_tab (self, C_ ("lesson", "Outline"),
                                     item->kind == FB_ITEM_LESSON ? FB_ITEM_ENDING : FB_ITEM_EFFECT)),
                   card);
  if (item->kind == FB_ITEM_LESSON)
    add_lesson_tabs (self);

  g_signal_connect_object (session, "model-changed", G_CALLBACK (show_problems), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "problems-changed", G_CALLBACK (show_problems), self, G_CONNECT_SWAPPED);
  show_problems (self);
  return GTK_WIDGET (self);
}

void
fb_training_page_reveal (GtkWidget *page, const FbItem *item)
{
  FbTrainingPage *self = FB_TRAINING_PAGE (page);

  if (item->id == self->id)
    {
      gtk_stack_set_visible_child (self->stack, gtk_widget_get_first_child (GTK_WIDGET (self->stack)));
      gtk_widget_grab_focus (gtk_widget_get_first_child (self->form));
      return;
    }
  gtk_stack_set_visible_child_name (self->stack, fb_item_kind_name (item->kind));
  fb_cards_open (self->cards[item->kind], item->id);
}
