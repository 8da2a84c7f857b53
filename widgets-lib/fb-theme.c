#include "widgets-lib/fb-theme.h"

static const FbTheme LIGHT = {
  .paper = 0xfbfbfaff,
  .grid = 0xf3f3f2ff,
  .major_grid = 0xeaeae9ff,
  .ink = 0x23272eff,
  .faint_ink = 0x555b64ff,
  .block = 0xffffffff,
  .outline = 0x737a85ff,
  .shadow = 0x00000012,
  .tag = 0xe9eef5ff,
  .note = 0xfdf8dfff,
  .note_outline = 0xdccf94ff,
  .frame = 0x5a708c0f,
  .frame_outline = 0xaab4c2ff,
  .composite = 0xf5f0fbff,
  .composite_outline = 0x7d5ba6ff,
  .link = 0xe3eefcff,
  .loop = 0xdde3ebff,
  .wire = 0x565d68ff,
  .value = 0x1a5fb4ff,
  .lit = 0x16924fff,
  .pipe = 0x4aa3b5ff,
  .flow = 0x0b5a6bff,
  .plate = 0xeef1f4ff,
  .accent = 0x3584e4ff,
  .accent_wash = 0x3584e433,
  .fault = 0xc01c28ff,
  .on_fault = 0xffffffff,
};

static const FbTheme DARK = {
  .paper = 0x1e1e20ff,
  .grid = 0x232326ff,
  .major_grid = 0x2a2a2dff,
  .ink = 0xeceef1ff,
  .faint_ink = 0xa5abb4ff,
  .block = 0x303236ff,
  .outline = 0x858c97ff,
  .shadow = 0x00000040,
  .tag = 0x2e3846ff,
  .note = 0x37342aff,
  .note_outline = 0x6b6443ff,
  .frame = 0x9db4d412,
  .frame_outline = 0x566070ff,
  .composite = 0x373044ff,
  .composite_outline = 0xb79ae0ff,
  .link = 0x22344cff,
  .loop = 0x4a525eff,
  .wire = 0xa2a9b4ff,
  .value = 0x8fc0f7ff,
  .lit = 0x57e389ff,
  .pipe = 0x3590a2ff,
  .flow = 0xa5ecf7ff,
  .plate = 0x2b2e33ff,
  .accent = 0x62a0eaff,
  .accent_wash = 0x62a0ea40,
  .fault = 0xff7b63ff,
  .on_fault = 0x1e1e20ff,
};

const FbTheme *
fb_theme_get (gboolean dark)
{
  return dark ? &DARK : &LIGHT;
}

void
fb_set_colour (cairo_t *cr, FbColour colour)
{
  cairo_set_source_rgba (cr, (colour >> 24) / 255.0, (colour >> 16 & 0xff) / 255.0,
                         (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0);
}
