/* Draws the hard-panel and general instruments, for a person to look at.
 *
 *   contact-sheet OUT.png [SCALE [dark] [mimic]] */
#include "tests/instruments/fb-specimen.h"
#include "widgets-lib/instruments/fb-panel-picture.h"

/* clang-format off */
static const struct { const char *type; FbRect box; const char *settings; FbLiveState state; } SHEET[] = {
  { "Annunciator", { 20, 20, 120, 60 }, "label=DRUM LEVEL HIGH|alarm:19|colour=red" },
  { "Annunciator", { 140, 20, 120, 60 }, "label=FURNACE PRESSURE LOW|alarm:1" },
  { "Annunciator", { 260, 20, 120, 60 }, "label=FEED PUMP A TRIPPED|alarm:0" },
  { "Annunciator", { 380, 20, 120, 60 }, "label=主蒸汽温度高|alarm:2" },
  { "Annunciator", { 500, 20, 120, 60 }, "label=FLAME FAILURE|alarm:5" },
  { "Readout", { 640, 20, 140, 60 }, "label=GENERATOR LOAD|unit=MW|value:287.4" },
  { "Readout", { 790, 20, 140, 60 }, "colour=green|value:-49.98|decimals=2" },
  { "NumberEntry", { 940, 20, 140, 60 }, "label=LOAD DEMAND|unit=MW|value:300" },
  { "Text", { 1090, 20, 170, 30 }, "label=BOILER No. 1|plate=true|bold=true|align=centre" },
  { "Text", { 1090, 55, 170, 25 }, "label=Steam|value:412.7|unit=t/h" },
  { "RoundMeter", { 20, 100, 200, 200 }, "label=DRUM PRESSURE|unit=MPa|high=25|high_limit=19|value:16.8|sp:17.5" },
  { "RoundMeter", { 230, 100, 130, 130 }, "label=汽轮机转速|unit=r/min|high=4000|value:3000|colour=red" },
  { "RoundMeter", { 230, 235, 65, 65 }, "label=AMPS|value:30" },
  { "EdgewiseMeter", { 370, 100, 70, 200 }, "label=FEED FLOW|unit=t/h|high=600|value:410|sp:450|high_limit=540" },
  { "EdgewiseMeter", { 445, 100, 70, 200 }, "label=DRUM LEVEL|unit=mm|low=-300|high=300|value:-40|low_limit=-200|high_limit=200" },
  { "BarIndicator", { 520, 100, 70, 200 }, "label=OIL TANK|unit=%|value:64|sp:70|low_limit=15" },
  { "Thermometer", { 595, 100, 70, 200 }, "label=BEARING|unit=°C|high=120|value:68|high_limit=95" },
  { "Slider", { 670, 100, 70, 200 }, "label=DAMPER|unit=%|value:42" },
  { "Recorder", { 750, 100, 280, 200 }, "label=STEAM AND FEED FLOW|unit=t/h|value:62|value2:35" },
  { "Station", { 1040, 100, 110, 280 }, "label=FIC-101 FEEDWATER|unit=t/h|pv:62.4|sp:65|out:48.2|mode:1|cascade=true" },
  { "Station", { 1155, 100, 110, 280 }, "label=汽包水位|unit=mm|low=-200|high=200|pv:-31.5|sp:0|out:71|mode:0" },
  { "Lamp", { 20, 320, 70, 80 }, "label=RUNNING|value:1" },
  { "Lamp", { 95, 320, 70, 80 }, "label=STOPPED|value:0|colour=red" },
  { "Lamp", { 170, 320, 70, 80 }, "label=OIL PRESS LOW|value:1|colour=amber" },
  { "PushButton", { 245, 320, 70, 90 }, "label=START|value:0" },
  { "PushButton", { 320, 320, 70, 90 }, "label=STOP|value:1|colour=red" },
  { "PushButton", { 395, 320, 70, 90 }, "label=MASTER FUEL TRIP|value:0|guarded=true" },
  { "ToggleSwitch", { 475, 320, 70, 120 }, "label=IGNITER|value:1" },
  { "ToggleSwitch", { 550, 320, 70, 120 }, "label=PURGE|value:0" },
  { "RotarySwitch", { 630, 320, 130, 120 }, "label=FEED PUMP A|positions=0=HAND;1=OFF;2=AUTO|value:2" },
  { "RotarySwitch", { 765, 320, 130, 120 }, "label=VOLTMETER|positions=0=OFF;1=AB;2=BC;3=CA;4=AN|value:1" },
  { "Knob", { 900, 310, 130, 140 }, "label=FUEL BIAS|unit=%|value:35" },
  { "EdgewiseMeter", { 20, 460, 220, 70 }, "label=FURNACE DRAUGHT|unit=Pa|low=-500|high=500|value:-120" },
  { "BarIndicator", { 250, 460, 220, 70 }, "label=VIBRATION|unit=mm/s|high=10|value:8.3|high_limit=7" },
  { "Slider", { 480, 460, 240, 70 }, "label=SPRAY VALVE|unit=%|value:70" },
  { "Readout", { 730, 465, 110, 50 }, "label=BAD|value:12.3", FB_LIVE_BAD },
  { "Readout", { 850, 465, 110, 50 }, "label=STALE|value:12.3", FB_LIVE_STALE },
  { "Readout", { 970, 465, 110, 50 }, "label=OVERRIDDEN|value:12.3", FB_LIVE_OVERRIDDEN },
  { "Readout", { 1090, 465, 110, 50 }, "label=BROKEN|value:12.3", FB_LIVE_BROKEN },
  { "Readout", { 1040, 400, 110, 50 }, "label=DISABLED|value:12.3", FB_LIVE_DISABLED },
  { "Readout", { 1155, 400, 110, 50 }, "label=ALARM|value:99.3|alarm:3" },
  { "Trend", { 20, 545, 360, 200 }, "label=Flows|value:62|value2:35" },
  { "BarChart", { 390, 545, 300, 200 }, "label=Mill loads|unit=t/h|high_limit=85|value1:62|value2:71|value3:91|value4:48|sp1=65|sp2=65|sp4=55|name1=Mill A|name2=Mill B|name3=Mill C|name4=Mill D" },
  { "BarChart", { 700, 545, 260, 200 }, "label=Exhaust spread|unit=°C|low=500|high=580|reference=540|low_limit=515|value1:552|value2:531|value3:509|value4:546|name1=T1|name2=T2|name3=T3|name4=T4" },
  { "Rectangle", { 975, 545, 90, 90 }, "label=Day tank|radius=8|fill_by:40" },
  { "Ellipse", { 1075, 545, 80, 80 }, "colour_by:1|text_by:1|texts=0=Off;1=On" },
  { "Image", { 1165, 545, 100, 80 }, "" },
  { "Line", { 975, 650, 120, 20 }, "arrow=end" },
  { "Line", { 1110, 640, 150, 40 }, "run=rising|dashed=true" },
  { "PanelButton", { 975, 700, 140, 40 }, "label=Feedwater" },
};
/* clang-format on */

int
main (int argc, char **argv)
{
  const char *const *words = (const char *const *) argv;
  double scale = argc > 2 ? g_ascii_strtod (argv[2], NULL) : 1;
  FbPanelLook look = { g_strv_contains (words, "dark"), !g_strv_contains (words, "mimic"), TRUE, FALSE,
                       FB_SPECIMEN_NOW_US };
  FbPanelViewport viewport = { (int) (1280 * scale),       (int) (760 * scale), 0, 0, scale,
                               fb_panel_get_ground (&look) };
  g_autoptr (FbPen) first = fb_specimen_new_pen (0, 62, 25);
  g_autoptr (FbPen) second = fb_specimen_new_pen (1, 35, 20);
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_instrument_free);
  g_autoptr (FbPanelPicture) picture = fb_panel_picture_new ();

  if (argc < 2)
    {
      g_printerr ("Usage: contact-sheet OUT.png [SCALE [dark] [mimic]]\n");
      return 2;
    }

  for (guint i = 0; i < G_N_ELEMENTS (SHEET); i++)
    {
      FbInstrument *instrument = fb_specimen_new (SHEET[i].type, SHEET[i].settings);
      const FbInstrumentType *type = fb_instrument_get_descriptor (instrument);

      fb_instrument_place (instrument, SHEET[i].box, 0);
      if (SHEET[i].state)
        fb_instrument_set_live (instrument, 0, fb_instrument_get_number (instrument, 0), SHEET[i].state);
      for (int k = 0; k < type->n_properties; k++)
        if (type->properties[k].past && fb_instrument_get_binding (instrument, k))
          fb_instrument_set_pens (instrument, k, k ? &second : &first, 1);
      g_ptr_array_add (all, instrument);
    }
  fb_panel_picture_update (picture, (FbInstrument **) all->pdata, (int) all->len, &look, &viewport);
  return cairo_surface_write_to_png (fb_panel_picture_get_surface (picture), argv[1]) != CAIRO_STATUS_SUCCESS;
}
