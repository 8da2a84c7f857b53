/* A faceplate's buttons. One that cannot work is dimmed but not insensitive, so that it can say why. */
#include "ui/operate/fb-faceplate-private.h"

static const FbOrder *
get_order (GtkWidget *button)
{
  return g_object_get_data (G_OBJECT (button), "fb-order");
}

static char *
dup_obstacle (FbFaceplate *self, const FbOrder *order)
{
  return fb_equipment_dup_obstacle (&self->equipment, order->port, order->veto);
}

static gboolean
is_held (FbFaceplate *self, const FbOrder *order)
{
  return order->kind == FB_ORDER_HOLD ||
         (order->latched_by && fb_equipment_read (&self->equipment, order->latched_by).value == 0);
}

void
fb_faceplate_show_orders (FbFaceplate *self)
{
  for (int i = 0; self->equipment.kind->orders[i].port; i++)
    {
      const FbOrder *order = &self->equipment.kind->orders[i];
      FbReading reading = fb_equipment_read (&self->equipment, order->lit_by);
      g_autofree char *obstacle = dup_obstacle (self, order);

      fb_set_style (self->buttons[i], "dim-label", obstacle != NULL);
      fb_set_style (self->buttons[i], "lit",
                    order->lit_by && !(reading.quality & FB_QUALITY_UNKNOWN) &&
                        reading.value == order->lit_at);
      if (g_strcmp0 (gtk_widget_get_tooltip_text (self->buttons[i]), obstacle) == 0)
        continue;
      fb_show_remark (self->hint, NULL);
      gtk_widget_set_tooltip_text (self->buttons[i], obstacle);
      gtk_accessible_update_state (GTK_ACCESSIBLE (self->buttons[i]), GTK_ACCESSIBLE_STATE_DISABLED,
                                   obstacle != NULL, -1);
    }
}

gboolean
fb_faceplate_cancel (FbFaceplate *self)
{
  const FbOrder *order = g_steal_pointer (&self->asked);

  if (order)
    gtk_widget_grab_focus (self->buttons[order - self->equipment.kind->orders]);
  gtk_widget_hide (self->question_box);
  return order != NULL;
}

static gboolean
check (FbFaceplate *self, const FbOrder *order)
{
  g_autofree char *obstacle = dup_obstacle (self, order);

  fb_show_remark (self->hint, obstacle);
  return obstacle == NULL;
}

static void
give (FbFaceplate *self, const FbOrder *order)
{
  g_autofree char *command = check (self, order) ? fb_equipment_dup_order (&self->equipment, order) : NULL;

  if (command)
    fb_submit_from (self, self->equipment.session, command);
}

static void
ask (FbFaceplate *self, const FbOrder *order)
{
  g_autoptr (GString) question = g_string_new (_ (order->question));

  g_string_replace (question, "%s", self->equipment.item->name, 1);
  self->asked = order;
  fb_show_remark (self->question, question->str);
  gtk_button_set_label (GTK_BUTTON (self->confirm), _ (order->label));
  fb_name_control (self->confirm, _ (order->label));
  gtk_widget_show (self->question_box);
  gtk_widget_grab_focus (self->cancel);
}

static void
on_confirmed (FbFaceplate *self)
{
  const FbOrder *order = self->asked;

  if (fb_faceplate_cancel (self))
    give (self, order);
}

static void
on_clicked (FbFaceplate *self, GtkWidget *button)
{
  const FbOrder *order = get_order (button);

  fb_faceplate_cancel (self);
  if (!check (self, order) || is_held (self, order))
    return;
  if (order->question && self->critical)
    ask (self, order);
  else
    give (self, order);
}

/* ---- Buttons that are held ---- */

void
fb_faceplate_lift (FbFaceplate *self)
{
  g_autofree char *tag = g_steal_pointer (&self->held);
  g_autofree char *command = tag ? g_strconcat ("lift ", tag, NULL) : NULL;

  if (command)
    fb_session_submit (self->equipment.session, command, FB_SUBMIT_NONE, NULL, NULL);
}

static void
on_state_changed (FbFaceplate *self, GtkStateFlags before, GtkWidget *button)
{
  GtkStateFlags now = gtk_widget_get_state_flags (button);

  if ((before & GTK_STATE_FLAG_ACTIVE && !(now & GTK_STATE_FLAG_ACTIVE)) ||
      now & ~before & GTK_STATE_FLAG_BACKDROP)
    fb_faceplate_lift (self);
}

static void
on_pressed (GtkGesture *click, int n_presses, double x, double y, FbFaceplate *self)
{
  const FbOrder *order = get_order (gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (click)));
  g_autofree char *command = NULL;

  fb_faceplate_lift (self);
  if (!is_held (self, order) || !check (self, order))
    return;
  self->held = fb_equipment_dup_target (&self->equipment, order->port);
  command = g_strconcat ("press ", self->held, NULL);
  fb_submit_from (self, self->equipment.session, command);
}

/* From the keyboard, each stroke is one pulse. */
static void
on_activate (FbFaceplate *self, GtkWidget *button)
{
  if (is_held (self, get_order (button)))
    give (self, get_order (button));
}

static GtkWidget *
add_button (FbFaceplate *self, GtkWidget *row, const FbOrder *order)
{
  GtkWidget *button = fb_add_button (row, order->name, _ (order->label), NULL, NULL);
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  g_object_set_data (G_OBJECT (button), "fb-order", (gpointer) order);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), self);
  g_signal_connect_swapped (button, "activate", G_CALLBACK (on_activate), self);
  g_signal_connect_swapped (button, "state-flags-changed", G_CALLBACK (on_state_changed), self);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (button, click);
  return button;
}

void
fb_faceplate_add_orders (FbFaceplate *self)
{
  const FbOrder *orders = self->equipment.kind->orders;
  GtkWidget *row = NULL;

  for (int i = 0; orders[i].port; i++)
    {
      if (i == 0 || orders[i].row != orders[i - 1].row)
        row = fb_add_box (self->body, GTK_ORIENTATION_HORIZONTAL, 4, "orders");
      gtk_box_set_homogeneous (GTK_BOX (row), TRUE);
      self->buttons[i] = add_button (self, row, &orders[i]);
    }

  self->question_box = fb_add_box (self->body, GTK_ORIENTATION_VERTICAL, 6, "asking");
  self->question = fb_add_wrapping_label (self->question_box, "heading");
  row = fb_add_box (self->question_box, GTK_ORIENTATION_HORIZONTAL, 4, NULL);
  gtk_box_set_homogeneous (GTK_BOX (row), TRUE);
  self->cancel = fb_add_button (row, "cancel", _ ("Cancel"), NULL, NULL);
  self->confirm = fb_add_button (row, "confirm", "", NULL, NULL);
  gtk_widget_add_css_class (self->confirm, "suggested-action");
  g_signal_connect_swapped (self->cancel, "clicked", G_CALLBACK (fb_faceplate_cancel), self);
  g_signal_connect_swapped (self->confirm, "clicked", G_CALLBACK (on_confirmed), self);
  gtk_widget_hide (self->question_box);
}
