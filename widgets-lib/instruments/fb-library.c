#include "widgets-lib/instruments/fb-library.h"

extern const FbInstrumentType fb_round_meter_instrument;
extern const FbInstrumentType fb_edgewise_meter_instrument;
extern const FbInstrumentType fb_bar_indicator_instrument;
extern const FbInstrumentType fb_readout_instrument;
extern const FbInstrumentType fb_thermometer_instrument;
extern const FbInstrumentType fb_recorder_instrument;
extern const FbInstrumentType fb_lamp_instrument;
extern const FbInstrumentType fb_annunciator_instrument;
extern const FbInstrumentType fb_push_button_instrument;
extern const FbInstrumentType fb_toggle_switch_instrument;
extern const FbInstrumentType fb_rotary_switch_instrument;
extern const FbInstrumentType fb_knob_instrument;
extern const FbInstrumentType fb_slider_instrument;
extern const FbInstrumentType fb_number_entry_instrument;
extern const FbInstrumentType fb_station_instrument;
extern const FbInstrumentType fb_text_instrument;
extern const FbInstrumentType fb_rectangle_instrument;
extern const FbInstrumentType fb_ellipse_instrument;
extern const FbInstrumentType fb_line_instrument;
extern const FbInstrumentType fb_image_instrument;
extern const FbInstrumentType fb_panel_button_instrument;
extern const FbInstrumentType fb_trend_instrument;
extern const FbInstrumentType fb_bar_chart_instrument;

const FbInstrumentType *const fb_hard_instruments[] = {
  &fb_round_meter_instrument,   &fb_edgewise_meter_instrument,
  &fb_bar_indicator_instrument, &fb_readout_instrument,
  &fb_thermometer_instrument,   &fb_recorder_instrument,
  &fb_lamp_instrument,          &fb_annunciator_instrument,
  &fb_push_button_instrument,   &fb_toggle_switch_instrument,
  &fb_rotary_switch_instrument, &fb_knob_instrument,
  &fb_slider_instrument,        &fb_number_entry_instrument,
  &fb_station_instrument,       NULL,
};

const FbInstrumentType *const fb_general_instruments[] = {
  &fb_text_instrument,  &fb_rectangle_instrument, &fb_ellipse_instrument,
  &fb_line_instrument,  &fb_image_instrument,     &fb_panel_button_instrument,
  &fb_trend_instrument, &fb_bar_chart_instrument, NULL,
};
