# A fictional plant: a family house. It and its cases are model-written and model-labelled.
name: Juniper Lane House
timezone: America/Denver

areas:
  Living room: {aliases: [family room, sala, salón]}
  Kitchen: {aliases: [cocina]}
  Main bedroom: {aliases: [master bedroom, recámara principal, dormitorio principal]}
  Nursery: {aliases: [baby's room, cuarto del bebé]}
  Office: {aliases: [study, oficina, despacho]}
  Basement: {aliases: [sótano]}
  Garage: {aliases: [garaje, cochera]}
  Porch: {aliases: [porche]}

kinds:
  thermostat:
    aliases: [heat, heating, mini split, termostato, calefacción]
    points:
      room_temp_f: {type: number, unit: degF, aliases: [temperature, temperatura]}
      setpoint_f: {type: integer, unit: degF, aliases: [setpoint, target, consigna]}
      mode:
        type: enum
        values: [heat, cool, eco]
        aliases: [modo]
        value_aliases: {heat: [heating, calor], cool: [cooling, frío], eco: [economy, ahorro]}
    actions:
      set_temperature: {description: Set a thermostat's setpoint., sets: setpoint_f, min: 55, max: 82, auto: {max_step: 6}}
      set_mode: {description: Set a thermostat's mode., sets: mode, auto: true}
  light:
    aliases: [lights, lamp, luz, luces, lámpara]
    points:
      lit: {type: boolean, value_aliases: {"true": ["on", encendida, prendida], "false": ["off", apagada]}}
      brightness_pct: {type: integer, unit: "%", aliases: [brightness, brillo, intensidad]}
    actions:
      switch_light: {description: Switch a light on or off., sets: lit, auto: {confirm: false}}
      set_brightness: {description: Dim or brighten a light., sets: brightness_pct, min: 1, max: 100, auto: true}
  shade:
    aliases: [shades, blind, blinds, persiana, persianas]
    points:
      opening_pct: {type: integer, unit: "%", aliases: [opening, position, apertura]}
      battery_pct: {type: integer, unit: "%", aliases: [battery, batería, pila]}
    actions:
      set_opening: {description: "Set a shade's opening: 0 is closed and 100 is fully open.", sets: opening_pct, min: 0, max: 100, auto: true}
  plug:
    aliases: [smart plug, outlet, enchufe]
    points:
      powered: {type: boolean, value_aliases: {"true": ["on", encendido, prendido], "false": ["off", apagado]}}
      power_w: {type: integer, unit: W, aliases: [power, watts, potencia, consumo]}
    actions:
      switch_plug: {description: Switch a smart plug on or off., sets: powered, auto: true}
  ev_charger:
    aliases: [charger, car charger, cargador, cargador del carro]
    points:
      current_limit_a: {type: integer, unit: A, aliases: [current limit, amps, límite de corriente, amperios]}
      car_battery_pct: {type: integer, unit: "%", aliases: [car battery, state of charge, batería del carro]}
    actions:
      set_current_limit: {description: Set the charger's current limit., sets: current_limit_a, min: 6, max: 40, auto: {max_step: 16}}
  water_heater:
    aliases: [hot water, calentador de agua, calentador, bóiler]
    points:
      water_temp_f: {type: number, unit: degF, aliases: [water temperature, temperatura del agua]}
      water_setpoint_f: {type: integer, unit: degF, aliases: [water setpoint, consigna del agua]}
    actions:
      set_water_temperature: {description: Set the water heater's setpoint., sets: water_setpoint_f, min: 110, max: 140, auto: {max_step: 5}}

devices:
  tstat-living: {kind: thermostat, topic: house/tstat-living, area: Living room, name: Living room thermostat}
  tstat-bedroom: {kind: thermostat, topic: house/tstat-bedroom, area: Main bedroom, name: Main bedroom thermostat}
  tstat-nursery: {kind: thermostat, topic: house/tstat-nursery, area: Nursery, name: Nursery thermostat}
  tstat-office: {kind: thermostat, topic: house/tstat-office, area: Office, name: Office thermostat}
  light-living: {kind: light, topic: house/light-living, area: Living room, name: Living room lamp, aliases: [floor lamp, lámpara de pie]}
  light-kitchen: {kind: light, topic: house/light-kitchen, area: Kitchen, name: Kitchen lights}
  light-nursery: {kind: light, topic: house/light-nursery, area: Nursery, name: Nursery light}
  light-porch: {kind: light, topic: house/light-porch, area: Porch, name: Porch light, aliases: [outside light, luz de afuera]}
  shade-living: {kind: shade, topic: house/shade-living, area: Living room, name: Living room shade}
  shade-bedroom: {kind: shade, topic: house/shade-bedroom, area: Main bedroom, name: Main bedroom shade}
  shade-office: {kind: shade, topic: house/shade-office, area: Office, name: Office shade}
  plug-1: {kind: plug, topic: house/plug-1, area: Basement, name: Dehumidifier, aliases: [deshumidificador]}
  plug-2: {kind: plug, topic: house/plug-2, area: Garage, name: Chest freezer, aliases: [freezer, congelador]}
  plug-3: {kind: plug, topic: house/plug-3, area: Office, name: Computer, aliases: [PC, computadora, ordenador]}
  plug-4: {kind: plug, topic: house/plug-4, area: Kitchen, name: Coffee maker, aliases: [coffee machine, cafetera]}
  charger-1: {kind: ev_charger, topic: house/charger-1, area: Garage, name: Car charger}
  water-heater-1: {kind: water_heater, topic: house/water-heater-1, area: Basement, name: Water heater}
