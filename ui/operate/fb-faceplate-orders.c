/* A faceplate's buttons. One that cannot work is dimmed but not insensitive, so that it can say why. */
#include "ui/fb-test-hook.h"
#include "ui/operate/fb-faceplate-private.h"

#define EXPIRY_S 10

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
                    order->lit_by && !(reading.quality & (FB_QUALITY_UNKNOWN | FB_QUALITY_STALE)) &&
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
  gboolean asking = gtk_widget_get_visible (self->question_box);

  if (gtk_widget_get_focus_child (self->body) == self->question_box)
    gtk_widget_grab_focus (self->asked ? self->buttons[self->asked - self->equipment.kind->orders]
                                       : GTK_WIDGET (self));
  if (self->armed)
    fb_show_remark (self->hint, NULL);
  self->asked = self->armed = NULL;
  self->asked_gauge = NULL;
  g_clear_handle_id (&self->expiry, g_source_remove);
  gtk_widget_hide (self->question_box);
  return asking;
}

static void
expire (gpointer data)
{
  FbFaceplate *self = data;

  self->expiry = 0;
  fb_faceplate_cancel (self);
}

static void
start_expiry (FbFaceplate *self)
{
  g_clear_handle_id (&self->expiry, g_source_remove);
  if (!fb_test_hook_is_wanted ())
    self->expiry = g_timeout_add_once (EXPIRY_S * 1000, expire, self);
}

void
fb_faceplate_ask (FbFaceplate *self, const char *question, const char *verb)
{
  fb_faceplate_cancel (self);
  fb_show_remark (self->question, question);
  gtk_button_set_label (GTK_BUTTON (self->confirm), verb);
  fb_name_control (self->confirm, verb);
  gtk_widget_show (self->question_box);
  gtk_widget_grab_focus (self->cancel);
  start_expiry (self);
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

static gboolean
must_ask (FbFaceplate *self, const FbOrder *order)
{
  return self->critical && self->armed != order;
}

static void
ask (FbFaceplate *self, const FbOrder *order)
{
  const char *name = self->equipment.item->name;
  g_autofree char *question = order->question ? g_strdup_printf (_ (order->question), name)
                                              : g_strdup_printf (_ ("%s: %s?"), name, _ (order->label));

  fb_faceplate_ask (self, question, _ (order->label));
  self->asked = order;
}

static void
on_confirmed (FbFaceplate *self)
{
  const FbOrder *order = self->asked;
  const FbGauge *gauge = self->asked_gauge;

  fb_faceplate_cancel (self);
  if (gauge)
    fb_faceplate_enter (self, gauge, self->asked_value, TRUE);
  else if (order && is_held (self, order))
    {
      self->armed = order;
      start_expiry (self);
      fb_show_remark (self->hint, _ ("Now hold the button down."));
    }
  else if (order)
    give (self, order);
}

static void
on_clicked (FbFaceplate *self, GtkWidget *button)
{
  const FbOrder *order = get_order (button);

  if (self->armed != order)
    fb_faceplate_cancel (self);
  if (!check (self, order))
    return;
  if (must_ask (self, order))
    ask (self, order);
  else if (!is_held (self, order))
    give (self, order);
}

/* ---- Buttons that are held ---- */

/* The variable may have been renamed since it was pressed. */
static char *
build_lift (const FbModel *model, gpointer data, GError **error)
{
  g_autofree FbRef *variable = data;
  g_autofree char *tag = fb_model_dup_tag (model, *variable);

  return tag ? g_strconcat ("lift ", tag, NULL) : NULL;
}

void
fb_faceplate_lift (FbFaceplate *self)
{
  if (self->held.id != 0)
    fb_session_submit_built (self->equipment.session, build_lift, FB_SUBMIT_NONE, NULL,
                             g_memdup2 (&self->held, sizeof self->held));
  self->held.id = 0;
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
  g_autofree char *tag = fb_equipment_dup_target (&self->equipment, order->port);
  g_autofree char *command = g_strconcat ("press ", tag, NULL);

  fb_faceplate_lift (self);
  if (!is_held (self, order) || must_ask (self, order) || !check (self, order))
    return;
  if (self->armed)
    start_expiry (self);
  fb_model_resolve (self->equipment.model, tag, &self->held, NULL);
  fb_submit_from (self, self->equipment.session, command);
}

/* From the keyboard, each stroke is one pulse. */
static void
on_activate (FbFaceplate *self, GtkWidget *button)
{
  if (is_held (self, get_order (button)) && !must_ask (self, get_order (button)))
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
