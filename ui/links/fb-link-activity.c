#include "ui/links/fb-link-activity.h"

#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define NOTHING "—"

char *
fb_link_dup_age (gint64 age_us)
{
  g_autofree char *age = fb_format_countdown (age_us - age_us % G_USEC_PER_SEC);

  return age_us < G_USEC_PER_SEC ? g_strdup (_ ("just now")) : g_strdup_printf (_ ("%s ago"), age);
}

/* ---- Figures ---- */

static void
add_figure (GtkWidget *figures, const char *name, const char *title)
{
  GtkWidget *figure = fb_add_box (figures, GTK_ORIENTATION_HORIZONTAL, 8, "figure");

  gtk_widget_set_name (figure, name);
  g_object_set (fb_add_label (figure, title, "dim-label"), "ellipsize", PANGO_ELLIPSIZE_NONE, NULL);
  fb_add_label (figure, NOTHING, "numeric");
}

GtkWidget *
fb_link_figures_new (void)
{
  GtkWidget *figures = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 8, "figures");

  gtk_box_set_homogeneous (GTK_BOX (figures), TRUE);
  add_figure (figures, "received", _ ("Received"));
  add_figure (figures, "sent", _ ("Sent"));
  add_figure (figures, "latency", _ ("Latency"));
  return figures;
}

static char *
dup_rate (double per_s, double bytes_per_s)
{
  g_autofree char *size = g_format_size ((guint64) CLAMP (bytes_per_s, 0, 1e15));

  /* Translators: messages each second, and then their size */
  return g_strdup_printf (_ ("%.*f/s · %s/s"), per_s > 0 && per_s < 10 ? 1 : 0, per_s, size);
}

static char *
dup_delay (gint64 delay_us)
{
  return delay_us < 1000 ? g_strdup_printf ("%d µs", (int) delay_us)
                         : g_strdup_printf ("%.1f ms", (double) delay_us / 1000);
}

static char *
dup_latency (const FbLinkStatus *status)
{
  g_autofree char *usual = dup_delay (status->latency_us);
  g_autofree char *worst = dup_delay (status->worst_latency_us);

  return status->latency_us < 0 ? NULL : g_strdup_printf (_ ("%s · worst %s"), usual, worst);
}

void
fb_link_figures_show (GtkWidget *figures, const FbLinkStatus *status)
{
  GtkWidget *figure = gtk_widget_get_first_child (figures);
  char *texts[3] = { NULL };

  if (status && status->phase != FB_LINK_STOPPED)
    {
      texts[0] = dup_rate (status->in_per_s, status->in_bytes_per_s);
      texts[1] = dup_rate (status->out_per_s, status->out_bytes_per_s);
      texts[2] = dup_latency (status);
    }
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++, figure = gtk_widget_get_next_sibling (figure))
    {
      fb_show_text (gtk_widget_get_last_child (figure), texts[i] ? texts[i] : NOTHING);
      g_free (texts[i]);
    }
}

/* ---- Peers and counts ---- */

/* Returns the card below its title. */
static GtkWidget *
add_card (GtkWidget *details, const char *name, const char *title)
{
  GtkWidget *column = fb_add_box (details, GTK_ORIENTATION_VERTICAL, 6, NULL);
  GtkWidget *card;

  fb_add_label (column, title, "heading");
  card = fb_add_box (column, GTK_ORIENTATION_VERTICAL, 0, "card lines");
  gtk_widget_set_name (card, name);
  g_object_set_data (G_OBJECT (details), name, card);
  return card;
}

static GtkWidget *
add_line (GtkWidget *card, const char *title)
{
  GtkWidget *line = fb_add_box (card, GTK_ORIENTATION_HORIZONTAL, 12, NULL);

  gtk_widget_set_hexpand (fb_add_label (line, title, NULL), TRUE);
  fb_add_label (line, NULL, "numeric");
  return line;
}

GtkWidget *
fb_link_details_new (const FbLinkKind *kind)
{
  GtkWidget *details = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 18, NULL);
  GtkWidget *counts;

  gtk_box_set_homogeneous (GTK_BOX (details), TRUE);
  add_line (add_card (details, "peers", _ ("Peers")), NULL);
  counts = add_card (details, "counts", _ ("Since It Started"));
  add_line (counts, _ ("Messages received"));
  add_line (counts, _ ("Messages sent"));
  for (guint i = 0; kind->counters[i]; i++)
    add_line (counts, _ (kind->counters[i]));
  return details;
}

static void
show_peer (GtkWidget *line, const FbLinkPeerStatus *peer)
{
  g_autofree char *age = fb_link_dup_age (peer->age_us);
  g_autofree char *state =
      peer->age_us < 0 ? g_strdup (peer->phase == FB_PEER_SILENT ? _ ("Silent, never heard") : _ ("Awaited"))
      : peer->phase == FB_PEER_SILENT ? g_strdup_printf (_ ("Silent, last heard %s"), age)
                                      : g_strdup_printf (_ ("Heard %s"), age);

  fb_show_text (gtk_widget_get_first_child (line), peer->name);
  fb_show_text (gtk_widget_get_last_child (line), state);
  fb_set_style (gtk_widget_get_last_child (line), "warning", peer->phase == FB_PEER_SILENT);
}

/* The card's first line stands in for the peers while there are none. */
static void
show_peers (GtkWidget *card, const FbLinkStatus *status)
{
  GtkWidget *line = gtk_widget_get_first_child (card);
  guint n = status ? status->peers->len : 0;

  gtk_widget_set_visible (line, n == 0);
  gtk_widget_add_css_class (line, "dim-label");
  fb_show_text (gtk_widget_get_first_child (line), status && status->phase != FB_LINK_STOPPED
                                                       ? _ ("This link expects no answer")
                                                       : _ ("The link is not started"));
  for (guint i = 0; i < n; i++)
    {
      line = gtk_widget_get_next_sibling (line) ? gtk_widget_get_next_sibling (line) : add_line (card, NULL);
      show_peer (line, &g_array_index (status->peers, FbLinkPeerStatus, i));
    }
  for (GtkWidget *spare; (spare = gtk_widget_get_next_sibling (line));)
    gtk_box_remove (GTK_BOX (card), spare);
}

void
fb_link_details_show (GtkWidget *details, const FbLinkStatus *status)
{
  GtkWidget *line = gtk_widget_get_first_child (g_object_get_data (G_OBJECT (details), "counts"));

  show_peers (g_object_get_data (G_OBJECT (details), "peers"), status);
  for (guint i = 0; line; i++, line = gtk_widget_get_next_sibling (line))
    {
      g_autofree char *count = status
                                   ? g_strdup_printf ("%" G_GUINT64_FORMAT, i == 0   ? status->n_in
                                                                            : i == 1 ? status->n_out
                                                                                     : status->counts[i - 2])
                                   : NULL;

      fb_show_text (gtk_widget_get_last_child (line), count ? count : NOTHING);
    }
}
