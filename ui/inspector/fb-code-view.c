#include "ui/inspector/fb-code-view.h"

#include "engine/model/fb-model.h"
#include "ui/panes/fb-scroller.h"

#include <adwaita.h>

#define LEAST_CODE_HEIGHT 64
#define MOST_CODE_HEIGHT 260
#define PADDING 6
#define HANGING_INDENT 14

/* Longer text, such as a pasted matrix, stays plain, so that typing in it stays quick. */
#define MOST_COLOURED 30000

/* The groups of the pattern. */
enum
{
  COMMENT = 1,
  NUMBER,
  FUNCTION,
  NAME,
  MISTAKE,
  N_TAGS
};

static const char pattern[] = "(#.*)|((?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?)|(\\w+)(?= *\\()"
                              "|((?<=')[\\w-]+(?=')|[\\w\\p{M}]+)|'(?=[\\w-]+')";

static const char *const colours[N_TAGS][2] = {
  [COMMENT] = { "#6e6e6e", "#a0a0a0" },  [NUMBER] = { "#9c4a00", "#ffbe6f" },
  [FUNCTION] = { "#813d9c", "#dc8add" }, [NAME] = { "#1a5fb4", "#8fc0f7" },
  [MISTAKE] = { "#c01c28", "#ff7b63" },
};

struct _FbCodeView
{
  GtkTextView parent_instance;

  GRegex *regex;
  GtkTextTag *tags[N_TAGS];
  char *declarations;
  GHashTable *names;
  int marked_line;
};

G_DEFINE_FINAL_TYPE (FbCodeView, fb_code_view, GTK_TYPE_TEXT_VIEW)

static GtkTextBuffer *
get_buffer (FbCodeView *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

static void
remove_tag (FbCodeView *self, int tag)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (get_buffer (self), &start, &end);
  gtk_text_buffer_remove_tag (get_buffer (self), self->tags[tag], &start, &end);
}

static void
colour (FbCodeView *self)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;
  GtkTextIter from, to;
  int reached = 0;

  for (int tag = COMMENT; tag <= NAME; tag++)
    remove_tag (self, tag);
  if (gtk_text_buffer_get_char_count (get_buffer (self)) > MOST_COLOURED)
    return;

  g_object_get (get_buffer (self), "text", &text, NULL);
  gtk_text_buffer_get_start_iter (get_buffer (self), &to);
  for (g_regex_match (self->regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *word = g_match_info_fetch (match, 0);
      int tag = g_match_info_get_match_count (match) - 1, start, end;

      if (tag == 0 || (tag == NAME && !g_hash_table_contains (self->names, word)))
        continue;
      g_match_info_fetch_pos (match, 0, &start, &end);
      gtk_text_iter_forward_chars (&to, (int) g_utf8_strlen (text + reached, start - reached));
      from = to;
      gtk_text_iter_forward_chars (&to, (int) g_utf8_strlen (word, -1));
      gtk_text_buffer_apply_tag (get_buffer (self), self->tags[tag], &from, &to);
      reached = end;
    }
}

static int
measure (PangoLayout *layout, int number)
{
  g_autofree char *digits = g_strdup_printf ("%d", number);
  int width;

  pango_layout_set_text (layout, digits, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

static void
make_room_for_numbers (FbCodeView *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  int most = MAX (gtk_text_buffer_get_line_count (get_buffer (self)), 10);

  gtk_text_view_set_left_margin (GTK_TEXT_VIEW (self), measure (layout, most) + 3 * PADDING);
}

/* Lines wrap, so the view never scrolls sideways, and the numbers can be in its margin. */
static void
fb_code_view_snapshot_layer (GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
  FbCodeView *self = FB_CODE_VIEW (view);
  g_autoptr (PangoLayout) layout = NULL;
  g_autoptr (GdkRGBA) red = NULL;
  GdkRectangle visible;
  GtkTextIter line;
  GdkRGBA grey;

  if (layer != GTK_TEXT_VIEW_LAYER_BELOW_TEXT)
    return;

  layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  g_object_get (self->tags[MISTAKE], "underline-rgba", &red, NULL);
  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (self)), &grey);
  grey.alpha *= 0.5f;
  gtk_text_view_get_visible_rect (view, &visible);
  gtk_snapshot_append_color (
      snapshot, &(GdkRGBA){ grey.red, grey.green, grey.blue, 0.06f },
      &GRAPHENE_RECT_INIT (0, visible.y, gtk_text_view_get_left_margin (view) - PADDING, visible.height));
  gtk_text_view_get_line_at_y (view, &line, visible.y, NULL);

  for (int n = gtk_text_iter_get_line (&line); gtk_text_buffer_get_iter_at_line (get_buffer (self), &line, n);
       n++)
    {
      int x = gtk_text_view_get_left_margin (view) - 2 * PADDING - measure (layout, n + 1), y, height;

      gtk_text_view_get_line_yrange (view, &line, &y, &height);
      if (y > visible.y + visible.height)
        break;
      if (n == self->marked_line)
        gtk_snapshot_append_color (snapshot, &(GdkRGBA){ red->red, red->green, red->blue, 0.08f },
                                   &GRAPHENE_RECT_INIT (0, y, visible.width, height));
      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y));
      gtk_snapshot_append_layout (snapshot, layout, n == self->marked_line ? red : &grey);
      gtk_snapshot_restore (snapshot);
    }
}

/* A text tag cannot take its colour from the style sheet. */
static void
on_dark_changed (FbCodeView *self)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  GdkRGBA red;

  for (int tag = COMMENT; tag < N_TAGS; tag++)
    g_object_set (self->tags[tag], "foreground", colours[tag][dark], NULL);
  gdk_rgba_parse (&red, colours[MISTAKE][dark]);
  g_object_set (self->tags[MISTAKE], "underline-rgba", &red, "underline", PANGO_UNDERLINE_ERROR, NULL);
}

static void
fb_code_view_finalize (GObject *object)
{
  FbCodeView *self = FB_CODE_VIEW (object);

  g_regex_unref (self->regex);
  g_hash_table_unref (self->names);
  g_free (self->declarations);
  G_OBJECT_CLASS (fb_code_view_parent_class)->finalize (object);
}

static void
fb_code_view_class_init (FbCodeViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_code_view_finalize;
  GTK_TEXT_VIEW_CLASS (klass)->snapshot_layer = fb_code_view_snapshot_layer;
}

static void
fb_code_view_init (FbCodeView *self)
{
  self->regex = g_regex_new (pattern, 0, 0, NULL);
  self->names = fb_name_table_new (g_free, NULL);
  self->marked_line = -1;
  g_object_set (self, "monospace", TRUE, "wrap-mode", GTK_WRAP_WORD_CHAR, "indent", -HANGING_INDENT,
                "accepts-tab", FALSE, "right-margin", PADDING, "top-margin", PADDING, "bottom-margin",
                PADDING, "pixels-below-lines", 2, "input-hints", GTK_INPUT_HINT_NO_SPELLCHECK, NULL);
  for (int tag = COMMENT; tag < N_TAGS; tag++)
    self->tags[tag] = gtk_text_buffer_create_tag (get_buffer (self), NULL, NULL);

  g_signal_connect (self, "map", G_CALLBACK (make_room_for_numbers), NULL);
  g_signal_connect_object (get_buffer (self), "changed", G_CALLBACK (make_room_for_numbers), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_buffer (self), "changed", G_CALLBACK (colour), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (on_dark_changed),
                           self, G_CONNECT_SWAPPED);
  on_dark_changed (self);
}

void
fb_code_view_set_declarations (FbCodeView *self, const char *declarations)
{
  g_autoptr (GMatchInfo) match = NULL;

  if (g_strcmp0 (declarations, self->declarations) == 0)
    return;
  g_free (self->declarations);
  self->declarations = g_strdup (declarations);

  g_hash_table_remove_all (self->names);
  for (g_regex_match (self->regex, declarations ? declarations : "", 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    if (g_match_info_get_match_count (match) - 1 == NAME)
      g_hash_table_add (self->names, g_match_info_fetch (match, 0));
  colour (self);
}

void
fb_code_view_mark (FbCodeView *self, int start, int end)
{
  g_autofree char *text = NULL;
  GtkTextIter from, to;

  remove_tag (self, MISTAKE);
  self->marked_line = -1;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_object_get (get_buffer (self), "text", &text, NULL);
  if (start < 0)
    return;

  gtk_text_buffer_get_iter_at_offset (get_buffer (self), &from, (int) g_utf8_strlen (text, start));
  gtk_text_buffer_get_iter_at_offset (get_buffer (self), &to, (int) g_utf8_strlen (text, end));
  gtk_text_buffer_apply_tag (get_buffer (self), self->tags[MISTAKE], &from, &to);
  self->marked_line = gtk_text_iter_get_line (&from);
}

static gboolean
fit_code (GtkWidget *scroller, GdkFrameClock *clock, gpointer unused)
{
  GtkAdjustment *lines = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));

  if (gtk_adjustment_get_upper (lines) > gtk_adjustment_get_page_size (lines))
    gtk_scrolled_window_set_min_content_height (
        GTK_SCROLLED_WINDOW (scroller),
        CLAMP ((int) gtk_adjustment_get_upper (lines), LEAST_CODE_HEIGHT, MOST_CODE_HEIGHT));
  return G_SOURCE_REMOVE;
}

static void
on_code_height_changed (GtkWidget *scroller)
{
  gtk_widget_add_tick_callback (scroller, fit_code, NULL, NULL);
}

GtkWidget *
fb_code_view_wrap (FbCodeView *self)
{
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self, "hscrollbar-policy",
                                      GTK_POLICY_EXTERNAL, "min-content-height", LEAST_CODE_HEIGHT, NULL);
  GtkWidget *bar = g_object_new (GTK_TYPE_SCROLLBAR, "orientation", GTK_ORIENTATION_VERTICAL, "halign",
                                 GTK_ALIGN_END, NULL);
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "child", scroller, "vexpand", TRUE, NULL);

  gtk_widget_add_css_class (bar, "overlay-indicator");
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), bar);
  fb_scroller_use_bar (GTK_SCROLLED_WINDOW (scroller), GTK_SCROLLBAR (bar));
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)), "changed",
                           G_CALLBACK (on_code_height_changed), scroller, G_CONNECT_SWAPPED);
  return overlay;
}
