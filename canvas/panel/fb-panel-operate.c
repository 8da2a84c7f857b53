/* Carries out what a control asks for. A variable is held by its ID, so a rename on the way does no harm. */
#include "canvas/fb-access.h"
#include "canvas/panel/fb-panel-view-private.h"
#include "canvas/panel/fb-prompt.h"
#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbPanelView *view;
  FbPartKey key;
  FbOperation operation;
  FbRef target, pulsed;
  FbPoint at;       /* under its control */
  FbPrompt *prompt; /* that waits for the engine's answer; or NULL */
} Order;

/* ---- Sending ---- */

static gboolean
append_command (GString *text, const FbModel *model, const char *verb, FbRef variable, const char *value)
{
  g_autofree char *tag = fb_model_dup_tag (model, variable);

  if (tag)
    g_string_append_printf (text, "%s %s%s%s\n", verb, tag, value ? " " : "", value ? value : "");
  return tag != NULL;
}

static char *
build (const FbModel *model, gpointer data, GError **error)
{
  const Order *order = data;
  FbOperationKind kind = order->operation.kind;
  gboolean writes = kind == FB_OPERATION_WRITE || kind == FB_OPERATION_ASK;
  FbRef pulsed = kind == FB_OPERATION_PULSE ? order->target : order->pulsed;
  g_autoptr (GString) text = g_string_new (NULL);
  char number[FB_NUMBER_SIZE];
  gboolean ok = TRUE;

  if (writes && !fb_panel_check_value (model, order->target, order->operation.value, error))
    return NULL;
  if (writes)
    ok = append_command (text, model, "write", order->target,
                         fb_format_number (number, order->operation.value));
  else if (kind != FB_OPERATION_PULSE)
    ok = append_command (text, model,
                         kind == FB_OPERATION_PRESS  ? "press"
                         : kind == FB_OPERATION_LIFT ? "lift"
                                                     : "ack",
                         order->target, NULL);
  if (ok && pulsed.id)
    ok = append_command (text, model, "press", pulsed, NULL) &&
         append_command (text, model, "lift", pulsed, NULL);

  if (ok)
    return g_strdup (text->str);
  fb_refuse (error, _ ("Its variable has been deleted. Bind it to another."));
  return NULL;
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autofree Order *order = data;
  g_autoptr (FbPanelView) self = order->view;
  g_autoptr (FbPrompt) prompt = order->prompt;
  g_autoptr (GError) error = NULL;
  gboolean is_open = prompt && gtk_widget_get_visible (GTK_WIDGET (prompt)) && self->scene;

  fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  if (is_open && error)
    fb_prompt_refuse (prompt, error->message);
  else if (is_open)
    gtk_popover_popdown (GTK_POPOVER (prompt));
  else if (error && order->operation.kind != FB_OPERATION_LIFT && fb_panel_view_get_part (self, order->key))
    fb_surface_show_refusal (FB_SURFACE (self), error->message, order->at);
}

static void
send (const Order *order)
{
  Order *sent = g_memdup2 (order, sizeof *order);

  g_object_ref (sent->view);
  if (sent->prompt)
    g_object_ref (sent->prompt);
  fb_session_submit_built (fb_surface_get_session (FB_SURFACE (order->view)), build, FB_SUBMIT_NONE,
                           on_answered, sent);
}

void
fb_panel_view_lift (FbPanelView *self)
{
  Order order = { self, .operation = { FB_OPERATION_LIFT }, .target = self->pressed };

  self->pressed = (FbRef){ 0 };
  if (order.target.id)
    send (&order);
}

/* ---- Asking ---- */

static char *
dup_question (const Order *order, const FbModel *model)
{
  g_autofree char *tag = fb_model_dup_tag (model, order->target);
  g_autofree char *number = fb_format_entry (order->operation.value);
  g_autofree char *name = NULL;
  g_autofree char *value = NULL;
  FbVariableInfo info = { 0 };

  fb_model_describe (model, order->target, &info);
  /* Translators: a tag and its description. */
  name =
      tag && info.desc ? g_strdup_printf (C_ ("tag", "%s (%s)"), tag, info.desc) : g_strdup (tag ? tag : "");
  if (order->operation.kind == FB_OPERATION_PULSE)
    return g_strdup_printf (_ ("Operate %s?"), name);
  if (info.type == FB_BOOL)
    return g_strdup_printf (order->operation.value != 0 ? _ ("Switch %s on?") : _ ("Switch %s off?"), name);
  value = g_strjoin (" ", number, info.unit, NULL);
  return g_strdup_printf (_ ("Set %s to %s?"), name, value);
}

static void
on_prompt_answered (FbPrompt *prompt, const char *typed, Order *order)
{
  const FbModel *model = fb_panel_scene_get_model (order->view->scene);
  gboolean has_field = !fb_prompt_is_confirming (prompt);
  g_autoptr (GError) error = NULL;
  g_autofree char *question = NULL;
  FbVariableInfo info = { 0 };

  fb_model_describe (model, order->target, &info);
  if (has_field &&
      !fb_panel_read_entry (typed, &order->operation, info.unit, &order->operation.value, &error))
    fb_prompt_refuse (prompt, error->message);
  else if (has_field && order->operation.confirm)
    fb_prompt_confirm (prompt, question = dup_question (order, model), _ ("Confirm"));
  else
    send (order);
}

static void
on_prompt_closed (FbPrompt *prompt, const Order *order)
{
  fb_panel_view_focus_control (order->view, order->key);
}

static void
ask_for_number (const Order *order, const FbModel *model)
{
  const FbOperation *operation = &order->operation;
  g_autofree char *low = fb_format_entry (operation->low);
  g_autofree char *high = fb_format_entry (operation->high);
  g_autofree char *hint = isfinite (operation->low) && isfinite (operation->high)
                              ? g_strdup_printf (_ ("From %s to %s"), low, high)
                          : isfinite (operation->low)  ? g_strdup_printf (_ ("%s or more"), low)
                          : isfinite (operation->high) ? g_strdup_printf (_ ("%s or less"), high)
                                                       : g_strdup ("");
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *present =
      isfinite (operation->value)
          ? fb_format_entry (
                g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.8g", operation->value), NULL))
          : g_strdup ("");
  FbVariableInfo info = { 0 };

  fb_model_describe (model, order->target, &info);
  fb_prompt_ask (order->prompt, hint, present, info.unit, _ ("Set"));
}

static void
ask (FbPanelView *self, const FbInstrument *part, const Order *asked)
{
  const FbModel *model = fb_panel_scene_get_model (self->scene);
  const FbInstrumentType *type = fb_instrument_get_descriptor (part);
  const FbInstrumentProperty *property = fb_instrument_type_get_property (type, asked->operation.property);
  Order *order = g_memdup2 (asked, sizeof *asked);
  g_autofree char *question = dup_question (order, model);
  /* Translators: a control, and which of its values is asked for. */
  g_autofree char *title = property->port ? g_strdup_printf (C_ ("control", "%s: %s"),
                                                             fb_part_get_name (part), _ (property->label))
                                          : g_strdup (fb_part_get_name (part));

  fb_panel_narrow (model, order->target, &order->operation.low, &order->operation.high);
  order->prompt = fb_prompt_new (title);
  g_object_set_data_full (G_OBJECT (order->prompt), "fb-order", order, g_free);
  g_signal_connect (order->prompt, "answered", G_CALLBACK (on_prompt_answered), order);
  if (order->operation.kind == FB_OPERATION_ASK)
    ask_for_number (order, model);
  else
    fb_prompt_confirm (order->prompt, question, _ ("Confirm"));

  g_set_weak_pointer (&self->prompt, GTK_WIDGET (order->prompt));
  fb_surface_show_popover_at (FB_SURFACE (self), GTK_POPOVER (order->prompt), fb_part_get_bounds (part));
  g_signal_connect_after (order->prompt, "closed", G_CALLBACK (on_prompt_closed), order);
}

/* ---- Operations ---- */

/* An instrument with no alarm of its own stands for all those on its tags. */
static void
acknowledge (FbPanelView *self, const FbInstrument *part, Order *order)
{
  const GArray *feeds = fb_panel_scene_get_feeds (self->scene);
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (FbRef));

  for (const FbFeed *feed = (FbFeed *) feeds->data; feed < (FbFeed *) feeds->data + feeds->len; feed++)
    if (feed->instrument == part && feed->index == order->operation.property &&
        (guint) fb_session_read (fb_surface_get_session (FB_SURFACE (self)), feed->variable).value &
            FB_LIVE_ALARM_UNACKNOWLEDGED)
      g_array_append_val (waiting, feed->variable);
  for (guint i = 0; i < waiting->len; i++)
    {
      order->target = g_array_index (waiting, FbRef, i);
      send (order);
    }
}

static gboolean
resolve (const FbPanelScene *scene, const FbInstrument *part, int index, FbRef *variable, GError **error)
{
  const char *tag = fb_instrument_get_binding (part, index);

  return !tag || fb_panel_find_target (scene, tag, variable, error);
}

void
fb_panel_view_carry_out (FbPanelView *self, FbPartKey key, FbOperation operation)
{
  const FbModel *model = fb_panel_scene_get_model (self->scene);
  const FbInstrument *part = fb_panel_view_get_part (self, key);
  const char *name = part ? fb_instrument_get_binding (part, operation.property) : NULL;
  Order order = { self, key, operation };
  g_autoptr (GError) error = NULL;
  FbRect bounds;

  if (!name || operation.kind == FB_OPERATION_NONE)
    return;
  bounds = fb_part_get_bounds (part);
  order.at = (FbPoint){ bounds.x, bounds.y + bounds.height - FB_GRID_STEP };

  if (operation.kind == FB_OPERATION_OPEN_PANEL || operation.kind == FB_OPERATION_OPEN_FACEPLATE)
    {
      const FbItem *item = fb_model_find (model, name);

      if (item)
        gtk_widget_activate_action (GTK_WIDGET (self),
                                    operation.kind == FB_OPERATION_OPEN_PANEL ? "win.open-panel"
                                                                              : "win.open-faceplate",
                                    "u", item->id);
    }
  else if (operation.kind == FB_OPERATION_ACKNOWLEDGE)
    acknowledge (self, part, &order);
  else if (operation.kind == FB_OPERATION_LIFT)
    fb_panel_view_lift (self);
  else if (!resolve (self->scene, part, operation.property, &order.target, &error) ||
           !fb_station_can_write (fb_surface_get_session (FB_SURFACE (self)), order.target, &error) ||
           (operation.then_pulse && !resolve (self->scene, part, operation.pulsed, &order.pulsed, &error)) ||
           (operation.kind == FB_OPERATION_WRITE &&
            !fb_panel_check_value (model, order.target, operation.value, &error)))
    fb_surface_show_refusal (FB_SURFACE (self), error->message, order.at);
  else if (operation.kind == FB_OPERATION_ASK || operation.confirm)
    ask (self, part, &order);
  else
    {
      fb_panel_view_lift (self);
      if (operation.kind == FB_OPERATION_PRESS)
        self->pressed = order.target;
      send (&order);
    }
}
