#include "ui/operate/fb-faceplate-deck.h"

#include "ui/operate/fb-faceplate.h"

#include <glib/gi18n-lib.h>

#define WIDTH 264
#define GAP 8
#define CASCADE 28 /* from one row of faceplates to the next */

typedef struct
{
  int right, top;        /* from the deck's edges */
  int slot;              /* or -1 once it has been moved */
  double grip_x, grip_y; /* while it is dragged */
  GtkWidget *opener;     /* what had the focus before; weak */
} Spot;

static void
spot_free (gpointer spot)
{
  g_clear_weak_pointer (&((Spot *) spot)->opener);
  g_free (spot);
}

static Spot *
get_spot (GtkWidget *faceplate)
{
  return g_object_get_data (G_OBJECT (faceplate), "fb-spot");
}

static gboolean
on_get_position (GtkWidget *deck, GtkWidget *faceplate, GdkRectangle *area)
{
  const Spot *spot = get_spot (faceplate);
  int width = gtk_widget_get_width (deck), height = gtk_widget_get_height (deck), least, natural;

  gtk_widget_measure (faceplate, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  area->width = MAX (least, WIDTH);
  gtk_widget_measure (faceplate, GTK_ORIENTATION_VERTICAL, area->width, &least, NULL, NULL, NULL);
  natural = fb_faceplate_measure_height (FB_FACEPLATE (faceplate), area->width);

  /* One that grows scrolls, and does not move its buttons. */
  area->x = MAX (width - area->width - MAX (spot->right, 0), 0);
  area->y = MAX (MIN (spot->top, height - MAX (least, height / 3)), 0);
  area->height = MAX (least, MIN (natural, height - area->y - GAP));
  return TRUE;
}

static void
raise_faceplate (GtkWidget *faceplate)
{
  if (gtk_widget_get_next_sibling (faceplate))
    gtk_widget_insert_before (faceplate, gtk_widget_get_parent (faceplate), NULL);
}

static void
on_closed (GtkWidget *faceplate, GtkOverlay *deck)
{
  GtkWidget *below = gtk_widget_get_prev_sibling (faceplate), *opener = get_spot (faceplate)->opener;

  if (!FB_IS_FACEPLATE (below) && opener && gtk_widget_get_mapped (opener))
    below = opener;
  if (gtk_widget_get_focus_child (GTK_WIDGET (deck)) == faceplate || gtk_widget_is_focus (faceplate))
    if (!gtk_widget_grab_focus (below))
      gtk_widget_child_focus (below, GTK_DIR_TAB_FORWARD);
  gtk_overlay_remove_overlay (deck, faceplate);
}

/* The handle moves with the pointer, so the gesture's own offsets would chase themselves. */
static void
on_drag (GtkGesture *drag, GdkEventSequence *sequence, GtkWidget *faceplate)
{
  Spot *spot = get_spot (faceplate);
  double x, y;

  gdk_event_get_position (gtk_gesture_get_last_event (drag, sequence), &x, &y);
  spot->right = (int) (spot->grip_x - x);
  spot->top = (int) (spot->grip_y + y);
  spot->slot = -1;
  gtk_widget_queue_allocate (gtk_widget_get_parent (faceplate));
}

static void
on_grip (GtkGesture *drag, GdkEventSequence *sequence, GtkWidget *faceplate)
{
  Spot *spot = get_spot (faceplate);
  GtkAllocation area;
  double x, y;

  gtk_widget_get_allocation (faceplate, &area);
  gdk_event_get_position (gtk_gesture_get_last_event (drag, sequence), &x, &y);
  spot->grip_x = gtk_widget_get_width (gtk_widget_get_parent (faceplate)) - area.x - area.width + x;
  spot->grip_y = area.y - y;
  gtk_widget_grab_focus (faceplate);
}

static Spot
find_spot (GtkWidget *deck)
{
  int per_row = MAX (gtk_widget_get_width (deck) / (WIDTH + GAP), 1), slot = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (deck); child;)
    if (get_spot (child) && get_spot (child)->slot == slot)
      {
        slot++;
        child = gtk_widget_get_first_child (deck);
      }
    else
      child = gtk_widget_get_next_sibling (child);
  return (Spot){ GAP + slot % per_row * (WIDTH + GAP), GAP + slot / per_row * CASCADE, slot };
}

static GtkWidget *
add_faceplate (GtkOverlay *deck, const FbEquipment *equipment)
{
  GtkWidget *faceplate = GTK_WIDGET (fb_faceplate_new (equipment));
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();
  Spot spot = find_spot (GTK_WIDGET (deck));

  g_object_set_data_full (G_OBJECT (faceplate), "fb-spot", g_memdup2 (&spot, sizeof spot), spot_free);
  g_set_weak_pointer (&get_spot (faceplate)->opener,
                      gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (deck))));
  g_signal_connect (faceplate, "closed", G_CALLBACK (on_closed), deck);
  g_signal_connect (drag, "begin", G_CALLBACK (on_grip), faceplate);
  g_signal_connect (drag, "update", G_CALLBACK (on_drag), faceplate);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (raise_faceplate), faceplate);
  gtk_widget_add_controller (fb_faceplate_get_handle (FB_FACEPLATE (faceplate)), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (faceplate, focus);
  gtk_overlay_add_overlay (deck, faceplate);
  return faceplate;
}

void
fb_faceplate_deck_open (GtkOverlay *deck, FbSession *session, FbId module)
{
  GtkWidget *faceplate = gtk_widget_get_first_child (GTK_WIDGET (deck));
  FbEquipment equipment;

  if (!fb_equipment_init (&equipment, session, module))
    {
      g_autofree char *text =
          g_strdup_printf (_ ("“%s” has no faceplate. Controllers, motors, pumps, fans, valves and "
                              "tanks have one, as has a composite that holds one of these."),
                           equipment.item ? equipment.item->name : "?");

      gtk_widget_activate_action (GTK_WIDGET (deck), "win.toast", "s", text);
      return;
    }
  while (faceplate && !(FB_IS_FACEPLATE (faceplate) &&
                        fb_faceplate_get_id (FB_FACEPLATE (faceplate)) == equipment.item->id))
    faceplate = gtk_widget_get_next_sibling (faceplate);
  if (!faceplate)
    faceplate = add_faceplate (deck, &equipment);
  raise_faceplate (faceplate);
  gtk_widget_grab_focus (faceplate);
}

gboolean
fb_faceplate_deck_close_front (GtkOverlay *deck)
{
  GtkWidget *front = gtk_widget_get_last_child (GTK_WIDGET (deck));

  if (!FB_IS_FACEPLATE (front))
    return FALSE;
  on_closed (front, deck);
  return TRUE;
}

void
fb_faceplate_deck_clear (GtkOverlay *deck)
{
  for (GtkWidget *child; FB_IS_FACEPLATE (child = gtk_widget_get_last_child (GTK_WIDGET (deck)));)
    gtk_overlay_remove_overlay (deck, child);
}

void
fb_faceplate_deck_init (GtkOverlay *deck)
{
  g_signal_connect (deck, "get-child-position", G_CALLBACK (on_get_position), NULL);
}
