#include "ui/class/fb-class-faults.h"
#include "ui/class/fb-class-views.h"
#include "ui/class/fb-plant-card.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define MOST_ROOMY 8
#define LARGE_WIDTH 1800 /* from which the cards have larger type */

#define FB_TYPE_CLASS_BOARD (fb_class_board_get_type ())
G_DECLARE_FINAL_TYPE (FbClassBoard, fb_class_board, FB, CLASS_BOARD, GtkBox)

struct _FbClassBoard
{
  GtkBox parent_instance;

  GtkWidget *title, *summary, *run;
  GtkFlowBox *cards;
  guint n_cards;
  FbClassWatch *watch;
};

G_DEFINE_FINAL_TYPE (FbClassBoard, fb_class_board, GTK_TYPE_BOX)

static guint looked_signal;

/* ---- Showing ---- */

typedef struct
{
  guint n_running, n_over, n_passed, n_users, n_present;
} Tally;

static Tally
count (const FbClassOverview *overview)
{
  Tally tally = { 0 };

  for (guint i = 0; i < overview->plants->len; i++)
    {
      const FbClassPlant *plant = overview->plants->pdata[i];
      gboolean is_over = !plant->score || plant->score->is_over;

      tally.n_running += plant->running != FALSE;
      tally.n_over += is_over;
      tally.n_passed += plant->score && plant->score->is_passed;
      for (int j = 0; plant->users[j]; j++, tally.n_users++)
        tally.n_present += fb_is_present (plant, plant->users[j]) != FALSE;
    }
  return tally;
}

static void
show_summary (FbClassBoard *self, const FbClassOverview *overview)
{
  Tally tally = count (overview);
  g_autofree char *text = g_strdup_printf (
      _ ("Running: %u of %u · Connected: %u of %u · Finished: %u · Passed: %u"), tally.n_running,
      overview->plants->len, tally.n_present, tally.n_users, tally.n_over, tally.n_passed);

  fb_show_text (self->title, fb_class_watch_get_title (self->watch, overview));
  fb_show_text (self->summary, text);
  fb_set_style (self->run, "suggested-action", tally.n_running == 0 && tally.n_over < overview->plants->len);
}

static void
make_cards (FbClassBoard *self, guint n)
{
  gboolean is_roomy = n <= MOST_ROOMY;

  for (; self->n_cards > 0; self->n_cards--)
    gtk_flow_box_remove (self->cards, GTK_WIDGET (gtk_flow_box_get_child_at_index (self->cards, 0)));
  while (self->n_cards < n)
    gtk_flow_box_append (self->cards, fb_plant_card_new (self->watch, ++self->n_cards, is_roomy));
  gtk_flow_box_set_max_children_per_line (self->cards, is_roomy  ? (n <= 3 || n == 5 || n == 6 ? 3 : 4)
                                                       : n <= 20 ? 4
                                                       : n <= 30 ? 6
                                                                 : 8);
}

static void
show (FbClassBoard *self)
{
  const FbClassOverview *overview = fb_class_watch_get_overview (self->watch);

  if (!overview || !fb_class_watch_is_shown (self->watch))
    return;

  /* In an outage, the cards are the last that was heard. */
  gtk_widget_set_sensitive (GTK_WIDGET (self->cards),
                            !fb_session_get_outage (fb_class_watch_get_session (self->watch)));
  if (overview->plants->len != self->n_cards)
    make_cards (self, overview->plants->len);
  fb_set_style (self, "large",
                gtk_widget_get_width (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)))) >= LARGE_WIDTH);
  show_summary (self, overview);
  for (guint i = 0; i < self->n_cards; i++)
    {
      const FbClassPlant *plant = overview->plants->pdata[i];
      GtkFlowBoxChild *child = gtk_flow_box_get_child_at_index (self->cards, (int) i);

      fb_name_control (child, plant->crew);
      fb_plant_card_show (gtk_flow_box_child_get_child (child), plant);
    }
}

/* ---- Orders ---- */

static void
on_looked (GtkWidget *self, const char *refusal)
{
  if (refusal)
    gtk_widget_activate_action (self, "win.toast", "s", refusal);
  else
    g_signal_emit (self, looked_signal, 0);
}

static void
activate_look (GtkWidget *widget, const char *action, GVariant *plant)
{
  fb_class_watch_order (FB_CLASS_BOARD (widget)->watch, FB_ASK_CLASS_LOOK, g_variant_new_tuple (&plant, 1),
                        widget, on_looked);
}

static void
on_card_activated (GtkWidget *self, GtkFlowBoxChild *child)
{
  gtk_widget_activate_action (self, "class.look", "u", gtk_flow_box_child_get_index (child) + 1);
}

static void
activate_give (GtkWidget *widget, const char *action, GVariant *order)
{
  fb_class_watch_order (FB_CLASS_BOARD (widget)->watch, FB_ASK_CLASS_GIVE, order, widget, NULL);
}

static void
activate_inject (GtkWidget *widget, const char *action, GVariant *order)
{
  g_autoptr (GError) error = NULL;
  const char *name;
  guint plant;

  g_variant_get (order, "(u&s)", &plant, &name);
  if (!fb_class_faults_give (GTK_WINDOW (gtk_widget_get_root (widget)), FB_CLASS_BOARD (widget)->watch, plant,
                             name, &error))
    gtk_widget_activate_action (widget, "win.toast", "s", error->message);
}

static void
activate_fail (GtkWidget *widget, const char *action, GVariant *plant)
{
  fb_class_faults_choose (GTK_WINDOW (gtk_widget_get_root (widget)), FB_CLASS_BOARD (widget)->watch,
                          g_variant_get_uint32 (plant));
}

static void
end (FbClassBoard *self)
{
  fb_class_watch_order (self->watch, FB_ASK_CLASS_END, NULL, self, NULL);
}

static void
on_end_clicked (FbClassBoard *self)
{
  const FbClassOverview *overview = fb_class_watch_get_overview (self->watch);
  guint n_open = overview->plants->len - count (overview).n_over;
  g_autofree char *warning = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "%u plant has not finished. A lesson that is broken off counts as failed.",
                   "%u plants have not finished. A lesson that is broken off counts as failed.", n_open),
      n_open);
  g_autofree char *text = g_strjoin (
      "\n\n",
      _ ("The results are kept in the project. The crews’ plants are closed, and their trends are lost. "
         "For a report with trends, first look into the plant and save it there."),
      n_open > 0 ? warning : NULL, NULL);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), _ ("End the Class?"), text));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "end", _ ("_End Class"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "end", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response::end", G_CALLBACK (end), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* ---- Making it ---- */

static GtkWidget *
add_order (GtkWidget *box, const char *name, const char *label, const char *text)
{
  GtkWidget *button = fb_add_button (box, name, label, NULL, NULL);

  g_object_set (button, "action-target", g_variant_new ("(us)", FB_CLASS_ALL, text), "action-name",
                "class.give", NULL);
  return button;
}

GtkWidget *
fb_class_board_new (FbClassWatch *watch)
{
  FbClassBoard *self = g_object_new (FB_TYPE_CLASS_BOARD, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *head = fb_add_class_head (GTK_WIDGET (self), &self->title, &self->summary), *button;

  self->watch = g_object_ref (watch);
  self->run = add_order (head, "run-all", _ ("Run All"), "run");
  gtk_widget_set_margin_end (add_order (head, "freeze-all", _ ("Freeze All"), "freeze"), 12);
  fb_add_faults_button (head, watch, FB_CLASS_ALL);
  g_object_set (add_order (head, "clear-all", _ ("Clear All"), FB_CLEAR_FAULTS), "margin-end", 12,
                "tooltip-text", _ ("End the Malfunctions and Overrides of Every Plant"), NULL);
  button = fb_add_button (head, "end", _ ("End Class…"), NULL, NULL);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_end_clicked), self);

  self->cards = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                              "valign", GTK_ALIGN_START, NULL);
  g_signal_connect_swapped (self->cards, "child-activated", G_CALLBACK (on_card_activated), self);
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, "child",
                                                self->cards, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  g_signal_connect_object (watch, "changed", G_CALLBACK (show), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
fb_class_board_finalize (GObject *object)
{
  g_object_unref (FB_CLASS_BOARD (object)->watch);
  G_OBJECT_CLASS (fb_class_board_parent_class)->finalize (object);
}

static void
fb_class_board_class_init (FbClassBoardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_class_board_finalize;
  gtk_widget_class_set_css_name (widget_class, "board");
  gtk_widget_class_install_action (widget_class, "class.look", "u", activate_look);
  gtk_widget_class_install_action (widget_class, "class.give", "(us)", activate_give);
  gtk_widget_class_install_action (widget_class, "class.inject", "(us)", activate_inject);
  gtk_widget_class_install_action (widget_class, "class.fail", "u", activate_fail);
  looked_signal =
      g_signal_new ("looked", FB_TYPE_CLASS_BOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_class_board_init (FbClassBoard *self)
{
}
