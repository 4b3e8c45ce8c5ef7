timezone: Europe/Madrid
policy: {auto_rate: {commands: 8, per: 10m}, max_pending: 3}
areas: {Hall: {within: Factory}}
kinds:
  ahu:
    points:
      fan_speed_pct: {type: integer, unit: "%", aliases: [fan]}
      supply_temp_c: {type: number, unit: degC}
    actions:
      set_fan_speed: {sets: fan_speed_pct, parameter: speed_pct, min: 20, max: 90,
                      auto: {max_step: 10}, rate: {commands: 4, per: 10m}}
  boiler:
    points:
      flow_setpoint_c: {type: number, unit: degC, noise: 0.2}
      mode: {type: enum, values: [remote, local, lockout]}
    actions:
      set_flow_setpoint: {sets: flow_setpoint_c, min: 45, max: 80, step: 0.5, require: "mode == 'remote'"}
      set_mode: {sets: mode, values: [remote, local], auto: {values: local}, second_person: true}
  pump:
    points:
      running: {type: boolean}
      tripped: {type: boolean, alarm: true}
    actions:
      set_running: {sets: running, auto: {hours: "07:00-19:00"}, rest: 1m}
  valve:
    points: {open: {type: boolean}}
    actions: {set_open: {sets: open, auto: {hours: "22:00-13:00"}}}
  damper:
    safety_critical: true
    points: {position_pct: {type: integer}}
    actions: {set_position: {sets: position_pct, min: 0, max: 100, auto: true}}
devices:
  ahu-1: {kind: ahu, topic: p/ahu-1, area: Offices}
  ahu-2: {kind: ahu, topic: p/ahu-2, area: Hall}
  ahu-3: {kind: ahu, topic: p/ahu-3, area: Hall}
  ahu-4: {kind: ahu, topic: p/ahu-4, safety_critical: true}
  boiler-1: {kind: boiler, topic: p/boiler-1}
  valve-1: {kind: valve, topic: p/valve-1}
  pump-1: {kind: pump, topic: p/pump-1, require: {set_running: "not value or device('valve-1').open"}}
  damper-1: {kind: damper, topic: p/damper-1}
schedules:
  granted: {cron: "0 12 * * *", goal: Set ahu-1 to 55, may: {device: ahu-1, action: set_fan_speed}}
