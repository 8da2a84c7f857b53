#include "ui/fb-glyph-icon.h"

#include "canvas/fb-glyph.h"
#include "ui/builder/fb-thumbnail.h"

struct _FbGlyphIcon
{
  GtkWidget parent_instance;
  const FbAlgorithm *algorithm;
  const FbInstrumentType *instrument;
};

G_DEFINE_FINAL_TYPE (FbGlyphIcon, fb_glyph_icon, GTK_TYPE_WIDGET)

const FbAlgorithm fb_variable_picture = {
  .name = N_ ("Variable"),
  .group = N_ ("Diagram"),
  .summary = N_ ("A named value"),
  .help = N_ ("A value with a tag, such as a setpoint or a switch, that any number of blocks can read."),
  .glyph = "M 5 28 L 70 28 L 95 50 L 70 72 L 5 72 Z",
};

const FbAlgorithm fb_note_picture = {
  .name = N_ ("Note"),
  .group = N_ ("Diagram"),
  .summary = N_ ("Text on the diagram"),
  .help = N_ ("Explains the model to whoever reads it. It has no effect on the run."),
  .glyph = "M 12 10 L 88 10 L 88 66 L 64 90 L 12 90 Z M 88 66 L 64 66 L 64 90",
  .glyph_axes = "M 28 32 L 72 32 M 28 50 L 60 50",
};

static void
fb_glyph_icon_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FbGlyphIcon *self = FB_GLYPH_ICON (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  int size = MIN (width, height) - 2;
  GdkRGBA colour;
  cairo_t *cr;

  if (self->instrument)
    fb_thumbnail_snapshot (widget, snapshot, self->instrument);
  if (self->instrument || !self->algorithm || size <= 0)
    return;

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &colour);
  gdk_cairo_set_source_rgba (cr, &colour);
  fb_glyph_draw (cr, self->algorithm, (width - size) / 2.0, (height - size) / 2.0, size);
  cairo_destroy (cr);
}

static void
fb_glyph_icon_class_init (FbGlyphIconClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = fb_glyph_icon_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
fb_glyph_icon_init (FbGlyphIcon *self)
{
}

void
fb_glyph_icon_set_algorithm (FbGlyphIcon *self, const FbAlgorithm *algorithm)
{
  self->algorithm = algorithm;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fb_glyph_icon_set_instrument (FbGlyphIcon *self, const FbInstrumentType *type)
{
  if (self->instrument != type)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->instrument = type;
}
