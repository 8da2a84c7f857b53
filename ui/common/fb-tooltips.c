#include "ui/common/fb-tooltips.h"

#include <gtk/gtk.h>

#define LONGEST_WHOLE 50 /* characters */
#define NARROWEST_WRAPPED 36

static void
choose_wrap (GtkLabel *label)
{
  g_auto (GStrv) lines = g_strsplit (gtk_label_get_text (label), "\n", -1);
  gboolean is_long = FALSE;

  for (int i = 0; lines[i]; i++)
    is_long |= g_utf8_strlen (lines[i], -1) > LONGEST_WHOLE;
  gtk_label_set_wrap (label, is_long);
  gtk_label_set_width_chars (label, is_long ? NARROWEST_WRAPPED : -1);
}

/* All tooltips share one label, which GTK does not give out. */
static gboolean
on_realize (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (&values[0]);
  GtkNative *native = GTK_IS_LABEL (widget) ? gtk_widget_get_native (widget) : NULL;

  if (native && g_str_equal (gtk_widget_get_css_name (GTK_WIDGET (native)), "tooltip"))
    {
      g_signal_handlers_disconnect_by_func (widget, choose_wrap, NULL);
      g_signal_connect (widget, "notify::label", G_CALLBACK (choose_wrap), NULL);
      choose_wrap (GTK_LABEL (widget));
    }
  return TRUE;
}

void
fb_keep_tooltips_whole (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, on_realize, NULL, NULL);
}
