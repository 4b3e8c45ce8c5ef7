# A fictional plant. It and its cases are model-written and model-labelled.
name: Ashcombe Museum
timezone: Europe/London

areas:
  Egyptian gallery: {aliases: [Egyptian room, sala egipcia]}
  Portrait gallery: {aliases: [portraits, sala de retratos, retratos]}
  Textile gallery: {aliases: [textiles, sala de tejidos, tejidos]}
  Atrium: {aliases: [entrance hall, atrio, vestíbulo]}
  Archive: {aliases: [archivo]}

kinds:
  air_handler:
    aliases: [AHU, air handling unit, air conditioning, climatizador, UTA]
    points:
      room_temp_c: {type: number, unit: degC, aliases: [temperature, room temperature, temperatura]}
      setpoint_c: {type: number, unit: degC, aliases: [setpoint, consigna]}
      fan_speed_pct: {type: integer, unit: "%", aliases: [fan, fan speed, ventilador, velocidad]}
      co2_ppm: {type: integer, unit: ppm, aliases: [CO2, carbon dioxide, dióxido de carbono]}
      filter_drop_pa: {type: integer, unit: Pa, aliases: [filter pressure drop, pérdida de carga del filtro]}
    actions:
      set_setpoint: {description: Set a room's temperature setpoint., sets: setpoint_c, min: 16, max: 26, step: 0.5, auto: {max_step: 2}}
      set_fan_speed: {description: Set an air handler's fan speed., sets: fan_speed_pct, min: 20, max: 100, auto: {max_step: 20}}
  humidifier:
    aliases: [humidificador, humectador]
    points:
      running: {type: boolean, value_aliases: {"true": ["on", en marcha], "false": ["off", stopped, parado]}}
      humidity_pct: {type: integer, unit: "%", aliases: [humidity, RH, humedad]}
      humidity_setpoint_pct: {type: integer, unit: "%", aliases: [humidity setpoint, humidity target, consigna de humedad]}
      power_kw: {type: number, unit: kW, aliases: [power, potencia, consumo]}
    actions:
      set_running: {description: Start or stop a humidifier., sets: running, auto: true}
      set_humidity: {description: Set a humidifier's humidity setpoint., sets: humidity_setpoint_pct, min: 35, max: 60, auto: {max_step: 5}}
  light:
    aliases: [lights, lighting, spotlights, spots, luz, luces, focos]
    points:
      lit: {type: boolean, value_aliases: {"true": ["on", encendida], "false": ["off", apagada]}}
      brightness_pct: {type: integer, unit: "%", aliases: [brightness, brillo, intensidad]}
      illuminance_lux: {type: integer, unit: lux, aliases: [lux, light level, iluminancia]}
    actions:
      switch_light: {description: Switch lights on or off., sets: lit, auto: true}
      set_brightness: {description: Dim or brighten lights., sets: brightness_pct, min: 5, max: 100, auto: true}
  blind:
    aliases: [blinds, shade, estor, estores, persiana]
    points:
      opening_pct: {type: integer, unit: "%", aliases: [opening, position, apertura, posición]}
    actions:
      set_opening: {description: "Set a blind's opening: 0 is closed and 100 is fully open.", sets: opening_pct, min: 0, max: 100, step: 5, auto: true}
  display_case:
    aliases: [showcase, cabinet, vitrina]
    points:
      case_temp_c: {type: number, unit: degC, aliases: [case temperature, temperatura de la vitrina]}
      case_humidity_pct: {type: integer, unit: "%", aliases: [case humidity, humedad de la vitrina]}

devices:
  ahu-1: {kind: air_handler, topic: museum/ahu-1, area: Egyptian gallery, name: Egyptian gallery AHU}
  ahu-2: {kind: air_handler, topic: museum/ahu-2, area: Portrait gallery, name: Portrait gallery AHU}
  ahu-3: {kind: air_handler, topic: museum/ahu-3, area: Textile gallery, name: Textile gallery AHU}
  ahu-4: {kind: air_handler, topic: museum/ahu-4, area: Atrium, name: Atrium AHU}
  hum-1: {kind: humidifier, topic: museum/hum-1, area: Egyptian gallery, name: Egyptian gallery humidifier}
  hum-2: {kind: humidifier, topic: museum/hum-2, area: Portrait gallery, name: Portrait gallery humidifier}
  hum-3: {kind: humidifier, topic: museum/hum-3, area: Textile gallery, name: Textile gallery humidifier}
  hum-4: {kind: humidifier, topic: museum/hum-4, area: Archive, name: Archive humidifier}
  light-1: {kind: light, topic: museum/light-1, area: Egyptian gallery, name: Egyptian gallery lights}
  light-2: {kind: light, topic: museum/light-2, area: Portrait gallery, name: Portrait gallery lights}
  light-3: {kind: light, topic: museum/light-3, area: Textile gallery, name: Textile gallery lights}
  light-4: {kind: light, topic: museum/light-4, area: Atrium, name: Atrium lights}
  blind-1: {kind: blind, topic: museum/blind-1, area: Atrium, name: East blind, aliases: [estor este]}
  blind-2: {kind: blind, topic: museum/blind-2, area: Atrium, name: West blind, aliases: [estor oeste]}
  blind-3: {kind: blind, topic: museum/blind-3, area: Portrait gallery, name: Skylight blind, aliases: [skylight, estor del lucernario, lucernario]}
  case-1: {kind: display_case, topic: museum/case-1, area: Egyptian gallery, name: Mummy case, aliases: [vitrina de la momia]}
  case-2: {kind: display_case, topic: museum/case-2, area: Textile gallery, name: Silk case, aliases: [vitrina de las sedas]}
