#include "widgets-lib/instruments/mimic/fb-mimic.h"

extern const FbInstrumentType fb_pipe_instrument;
extern const FbInstrumentType fb_tank_instrument;
extern const FbInstrumentType fb_drum_instrument;
extern const FbInstrumentType fb_pump_instrument;
extern const FbInstrumentType fb_fan_instrument;
extern const FbInstrumentType fb_motor_instrument;
extern const FbInstrumentType fb_hand_valve_instrument;
extern const FbInstrumentType fb_control_valve_instrument;
extern const FbInstrumentType fb_motor_valve_instrument;
extern const FbInstrumentType fb_heat_exchanger_instrument;
extern const FbInstrumentType fb_furnace_instrument;
extern const FbInstrumentType fb_boiler_instrument;
extern const FbInstrumentType fb_coil_instrument;
extern const FbInstrumentType fb_stack_instrument;
extern const FbInstrumentType fb_turbine_instrument;
extern const FbInstrumentType fb_generator_instrument;
extern const FbInstrumentType fb_breaker_instrument;
extern const FbInstrumentType fb_busbar_instrument;
extern const FbInstrumentType fb_bubble_instrument;
extern const FbInstrumentType fb_value_display_instrument;
extern const FbInstrumentType fb_value_entry_instrument;
extern const FbInstrumentType fb_soft_key_instrument;
extern const FbInstrumentType fb_analogue_indicator_instrument;
extern const FbInstrumentType fb_sparkline_instrument;

const FbInstrumentType *const fb_mimic_instruments[] = {
  &fb_pipe_instrument,
  &fb_tank_instrument,
  &fb_drum_instrument,
  &fb_pump_instrument,
  &fb_fan_instrument,
  &fb_motor_instrument,
  &fb_hand_valve_instrument,
  &fb_control_valve_instrument,
  &fb_motor_valve_instrument,
  &fb_heat_exchanger_instrument,
  &fb_furnace_instrument,
  &fb_boiler_instrument,
  &fb_coil_instrument,
  &fb_stack_instrument,
  &fb_turbine_instrument,
  &fb_generator_instrument,
  &fb_breaker_instrument,
  &fb_busbar_instrument,
  &fb_bubble_instrument,
  &fb_value_display_instrument,
  &fb_value_entry_instrument,
  &fb_soft_key_instrument,
  &fb_analogue_indicator_instrument,
  &fb_sparkline_instrument,
  NULL,
};
