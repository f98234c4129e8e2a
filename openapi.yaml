openapi: 3.1.0
info:
  description: |
    Play Skip-Bo, replay any game move by move, and run bots.

    Later releases may add fields, so ignore those that you do not know. Result reasons, error codes,
    event types and effect types are open lists. A request with an unknown field is refused.

    A body is JSON of at most 1048576 bytes. A refused request changes nothing.
  title: skipbo
  version: '1'
paths:
  /v1/games:
    post:
      operationId: create_game
      tags:
      - games
      summary: Create a game
      description: With every seat taken, it is dealt at once.
      parameters:
      - name: Idempotency-Key
        in: header
        description: A random secret. The same key and request get the same answer for a day.
        schema:
          type: string
          pattern: ^[ -~]{16,255}$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedGame'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{id}:
    get:
      operationId: get_game
      tags:
      - games
      summary: Look at a game
      description: A seat's token gives that seat's view; no token gives a spectator's.
      security:
      - {}
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: seat
        description: 'See it as this seat: your own, or any once it has finished.'
        schema:
          type: integer
          minimum: 0
          maximum: 5
        required: false
      - in: query
        name: at
        description: The view as it was at this version.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{id}/moves:
    post:
      operationId: make_move
      tags:
      - games
      summary: Make a move
      description: |-
        Answers with the seat's view just after it. A retry is safe: if this seat already made this
        move at this version, the answer is the same and nothing is stored.
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMove'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`version_conflict`, `not_your_turn`, `game_not_started`, `game_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`, `malformed_move`, `illegal_move`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{id}/resign:
    post:
      operationId: resign
      tags:
      - games
      summary: Resign, in or out of turn
      description: One partner resigns for both. A repeat gets the same answer.
      security:
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          description: '`malformed_json`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`game_not_started`, `game_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/games/{id}/events:
    get:
      operationId: get_events
      tags:
      - games
      summary: Follow a game
      description: The events after a version, as the caller may see them.
      security:
      - {}
      - token: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: seat
        description: 'See it as this seat: your own, or any once it has finished.'
        schema:
          type: integer
          minimum: 0
          maximum: 5
        required: false
      - in: query
        name: after
        description: The last version seen.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: limit
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: wait
        description: Seconds to hold the request until there is an event.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 60.0
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/bots:
    get:
      operationId: list_bots
      tags:
      - bots
      summary: List the built-in bots
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BotList'
        '503':
          description: '`store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /healthz:
    get:
      operationId: check_health
      tags:
      - health
      summary: Check that Redis answers
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: '`store_unavailable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  schemas:
    NewSeat:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: A person, or a program, who gets a token.
        bot:
          type: string
          enum:
          - easy
          - medium
          - random
          - greedy
          description: A built-in bot.
      additionalProperties: false
    RuleOptions:
      type: object
      properties:
        preset:
          type: string
          enum:
          - classic
          - junior
          - spite-and-malice
          description: Gives every other option its default.
        top_rank:
          type: integer
          minimum: 1
          maximum: 12
          description: The rank that completes a building pile.
        copies:
          type: integer
          minimum: 1
          maximum: 50
          description: Cards of each rank in the deck.
        wilds:
          type: integer
          minimum: 0
          maximum: 100
          description: Wild cards in the deck.
        stock_size:
          type: integer
          minimum: 1
          maximum: 300
          description: Cards dealt to each stock.
        hand_size:
          type: integer
          minimum: 0
          maximum: 10
          description: Hidden cards that a seat draws up to; 0 with face-up stacks.
        discard_piles:
          type: integer
          minimum: 0
          maximum: 4
          description: For each seat; 0 with face-up stacks.
        face_up_stacks:
          type: integer
          minimum: 0
          maximum: 4
          description: For each seat, in place of a hand and discard piles.
        building_piles:
          type: integer
          minimum: 1
          maximum: 4
          description: Piles in the middle of the table.
        must_play:
          type: boolean
          description: A turn can end only when no play is left.
        teams:
          type: boolean
          description: With 4 or 6 seats, opposite seats are partners.
        first_seat:
          type: integer
          minimum: 0
          maximum: 5
          description: The seat that starts.
        max_moves:
          type: integer
          minimum: 1
          maximum: 10000
          description: The game is called off after this many moves.
      additionalProperties: false
    NewGame:
      type: object
      properties:
        seats:
          type: array
          minItems: 2
          maxItems: 6
          items:
            $ref: '#/components/schemas/NewSeat'
        rules:
          description: A preset's name, or options. The default is classic.
          oneOf:
          - type: string
            enum:
            - classic
            - junior
            - spite-and-malice
          - $ref: '#/components/schemas/RuleOptions'
        seed:
          type: integer
          minimum: -9223372036854775808
          maximum: 9223372036854775807
          description: Fixes every shuffle. It is never served.
        deck:
          type: array
          description: The whole deck, top card first.
          items:
            type: string
            enum:
            - '1'
            - '2'
            - '3'
            - '4'
            - '5'
            - '6'
            - '7'
            - '8'
            - '9'
            - '10'
            - '11'
            - '12'
            - W
      required:
      - seats
      additionalProperties: false
      examples:
      - rules:
          preset: classic
          stock_size: 10
        seats:
        - name: Ann
        - bot: medium
    Rules:
      type: object
      properties:
        preset:
          type: string
          enum:
          - classic
          - junior
          - spite-and-malice
          description: Gives every other option its default.
        top_rank:
          type: integer
          minimum: 1
          maximum: 12
          description: The rank that completes a building pile.
        copies:
          type: integer
          minimum: 1
          maximum: 50
          description: Cards of each rank in the deck.
        wilds:
          type: integer
          minimum: 0
          maximum: 100
          description: Wild cards in the deck.
        stock_size:
          type: integer
          minimum: 1
          maximum: 300
          description: Cards dealt to each stock.
        hand_size:
          type: integer
          minimum: 0
          maximum: 10
          description: Hidden cards that a seat draws up to; 0 with face-up stacks.
        discard_piles:
          type: integer
          minimum: 0
          maximum: 4
          description: For each seat; 0 with face-up stacks.
        face_up_stacks:
          type: integer
          minimum: 0
          maximum: 4
          description: For each seat, in place of a hand and discard piles.
        building_piles:
          type: integer
          minimum: 1
          maximum: 4
          description: Piles in the middle of the table.
        must_play:
          type: boolean
          description: A turn can end only when no play is left.
        teams:
          type: boolean
          description: With 4 or 6 seats, opposite seats are partners.
        first_seat:
          type: integer
          minimum: 0
          maximum: 5
          description: The seat that starts.
        max_moves:
          type: integer
          minimum: 1
          maximum: 10000
          description: The game is called off after this many moves.
      required:
      - building_piles
      - copies
      - discard_piles
      - face_up_stacks
      - first_seat
      - hand_size
      - max_moves
      - must_play
      - preset
      - stock_size
      - teams
      - top_rank
      - wilds
    BuildingPile:
      type: object
      properties:
        height:
          type: integer
          description: It takes the rank above this, or a wild.
        cards:
          type: array
          description: Bottom first. Fewer than `height` once a reshuffle has taken some.
          items:
            type: string
            enum:
            - '1'
            - '2'
            - '3'
            - '4'
            - '5'
            - '6'
            - '7'
            - '8'
            - '9'
            - '10'
            - '11'
            - '12'
            - W
      required:
      - cards
      - height
    Seat:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: Null while the seat is open.
        bot:
          type:
          - string
          - 'null'
          description: The built-in bot that plays this seat.
        open:
          type: boolean
          description: Whether the seat still waits for a player.
        resigned:
          type: boolean
        stock_count:
          type: integer
        stock_top:
          type:
          - string
          - 'null'
          enum:
          - '1'
          - '2'
          - '3'
          - '4'
          - '5'
          - '6'
          - '7'
          - '8'
          - '9'
          - '10'
          - '11'
          - '12'
          - W
          - null
          description: Null when the stock is empty.
        hand_count:
          type: integer
        hand:
          type:
          - array
          - 'null'
          description: Low to high, wilds last. Null for all but your own seat.
          items:
            type: string
            enum:
            - '1'
            - '2'
            - '3'
            - '4'
            - '5'
            - '6'
            - '7'
            - '8'
            - '9'
            - '10'
            - '11'
            - '12'
            - W
        discards:
          type: array
          description: Each pile, bottom card first.
          items:
            type: array
            items:
              type: string
              enum:
              - '1'
              - '2'
              - '3'
              - '4'
              - '5'
              - '6'
              - '7'
              - '8'
              - '9'
              - '10'
              - '11'
              - '12'
              - W
        face_up:
          type: array
          description: Each stack, bottom card first.
          items:
            type: array
            items:
              type: string
              enum:
              - '1'
              - '2'
              - '3'
              - '4'
              - '5'
              - '6'
              - '7'
              - '8'
              - '9'
              - '10'
              - '11'
              - '12'
              - W
      required:
      - bot
      - discards
      - face_up
      - hand
      - hand_count
      - name
      - open
      - resigned
      - stock_count
      - stock_top
    Result:
      type: object
      properties:
        reason:
          type: string
          description: 'An open list: stock_emptied, resigned, blocked, move_limit.'
        winners:
          type: array
          description: Seats.
          items:
            type: integer
        points:
          type: array
          description: For each seat.
          items:
            type: integer
      required:
      - points
      - reason
      - winners
    View:
      type: object
      properties:
        id:
          type: string
        version:
          type: integer
          description: How many events the game has had.
        status:
          type: string
          description: waiting, playing, finished or cancelled.
        arranged:
          type: boolean
          description: Whether the game's creator can know the hidden cards.
        rules:
          $ref: '#/components/schemas/Rules'
        you:
          type:
          - integer
          - 'null'
          description: The viewer's seat; null for a spectator.
        turn:
          type:
          - integer
          - 'null'
          description: The seat to move; null unless playing.
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When this turn's clock runs out.
        move_count:
          type: integer
        draw_count:
          type: integer
        completed_count:
          type: integer
          description: Cards of completed piles, awaiting a reshuffle.
        building:
          type: array
          items:
            $ref: '#/components/schemas/BuildingPile'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        legal_moves:
          type: array
          description: Empty unless it is the viewer's turn.
          items:
            type: string
        result:
          description: Null until the game has finished.
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
      required:
      - arranged
      - building
      - completed_count
      - deadline
      - draw_count
      - id
      - legal_moves
      - move_count
      - result
      - rules
      - seats
      - status
      - turn
      - version
      - you
      examples:
      - id: 5f2c9a7e1b4d8c3a6e0f7b12
        version: 1
        status: playing
        arranged: false
        rules:
          preset: classic
          top_rank: 12
          copies: 12
          wilds: 18
          stock_size: 10
          hand_size: 5
          discard_piles: 4
          face_up_stacks: 0
          building_piles: 4
          must_play: false
          teams: false
          first_seat: 0
          max_moves: 5000
        you: 0
        turn: 0
        deadline: null
        move_count: 0
        draw_count: 137
        completed_count: 0
        building:
        - height: 0
          cards: []
        - height: 0
          cards: []
        - height: 0
          cards: []
        - height: 0
          cards: []
        seats:
        - name: Ann
          bot: null
          open: false
          resigned: false
          stock_count: 10
          stock_top: '1'
          hand_count: 5
          hand:
          - '3'
          - '4'
          - '8'
          - '9'
          - '12'
          discards:
          - []
          - []
          - []
          - []
          face_up: []
        - name: medium
          bot: medium
          open: false
          resigned: false
          stock_count: 10
          stock_top: '5'
          hand_count: 0
          hand: null
          discards:
          - []
          - []
          - []
          - []
          face_up: []
        legal_moves:
        - s-b0
        - s-b1
        - s-b2
        - s-b3
        - h3-d0
        - h3-d1
        - h3-d2
        - h3-d3
        - h4-d0
        - h4-d1
        - h4-d2
        - h4-d3
        - h8-d0
        - h8-d1
        - h8-d2
        - h8-d3
        - h9-d0
        - h9-d1
        - h9-d2
        - h9-d3
        - h12-d0
        - h12-d1
        - h12-d2
        - h12-d3
        result: null
    CreatedGame:
      type: object
      properties:
        id:
          type: string
          description: Cannot be guessed, so the game's link is its invitation.
        tokens:
          type: array
          description: For each named seat. Shown only this once.
          items:
            type:
            - string
            - 'null'
        host_token:
          type: string
          description: Manages the game, and sees what a spectator sees.
        game:
          description: The spectator's view.
          $ref: '#/components/schemas/View'
      required:
      - game
      - host_token
      - id
      - tokens
      examples:
      - id: 5f2c9a7e1b4d8c3a6e0f7b12
        tokens:
        - ANNS_TOKEN
        - null
        host_token: THE_HOSTS_TOKEN
        game:
          id: 5f2c9a7e1b4d8c3a6e0f7b12
          version: 1
          status: playing
          arranged: false
          rules:
            preset: classic
            top_rank: 12
            copies: 12
            wilds: 18
            stock_size: 10
            hand_size: 5
            discard_piles: 4
            face_up_stacks: 0
            building_piles: 4
            must_play: false
            teams: false
            first_seat: 0
            max_moves: 5000
          you: null
          turn: 0
          deadline: null
          move_count: 0
          draw_count: 137
          completed_count: 0
          building:
          - height: 0
            cards: []
          - height: 0
            cards: []
          - height: 0
            cards: []
          - height: 0
            cards: []
          seats:
          - name: Ann
            bot: null
            open: false
            resigned: false
            stock_count: 10
            stock_top: '1'
            hand_count: 5
            hand: null
            discards:
            - []
            - []
            - []
            - []
            face_up: []
          - name: medium
            bot: medium
            open: false
            resigned: false
            stock_count: 10
            stock_top: '5'
            hand_count: 0
            hand: null
            discards:
            - []
            - []
            - []
            - []
            face_up: []
          legal_moves: []
          result: null
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: Stable, for programs. An open list.
        detail:
          type: string
          description: For people.
        version:
          type: integer
          description: 'For version_conflict: the current version.'
        fields:
          type: object
          description: 'For invalid_request: what is wrong with each field, such as `seats.0.name`.'
          additionalProperties:
            type: array
            items:
              type: string
      required:
      - code
      - detail
      - status
      - title
      - type
      examples:
      - type: about:blank
        title: Unprocessable Content
        status: 422
        code: illegal_move
        detail: Building pile 2 needs a 5, not a 9.
    NewMove:
      type: object
      properties:
        move:
          type: string
          maxLength: 64
          description: '`source-target` or `pass`, in any letter case.'
        version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: The version that this move was chosen at.
      required:
      - move
      - version
      additionalProperties: false
      examples:
      - move: s-b0
        version: 1
    Nothing:
      type: object
      properties: {}
      additionalProperties: false
    Player:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: Null while the seat is open.
        bot:
          type:
          - string
          - 'null'
      required:
      - bot
      - name
    Effect:
      type: object
      properties:
        type:
          type: string
          description: 'An open list: dealt, stock_turned, turn_began, drew, pile_completed, reshuffled,
            game_ended.'
        stock_size:
          type: integer
          description: For dealt.
        seat:
          type: integer
          description: For stock_turned, turn_began and drew.
        card:
          type: string
          enum:
          - '1'
          - '2'
          - '3'
          - '4'
          - '5'
          - '6'
          - '7'
          - '8'
          - '9'
          - '10'
          - '11'
          - '12'
          - W
          description: 'For stock_turned: the new top card.'
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: For turn_began.
        count:
          type: integer
          description: For drew and reshuffled.
        cards:
          type:
          - array
          - 'null'
          description: 'For drew: null to other viewers, unless face up.'
          items:
            type: string
            enum:
            - '1'
            - '2'
            - '3'
            - '4'
            - '5'
            - '6'
            - '7'
            - '8'
            - '9'
            - '10'
            - '11'
            - '12'
            - W
        pile:
          type: integer
          description: For pile_completed.
        source:
          type: string
          description: 'For reshuffled: completed or building.'
        result:
          description: For game_ended.
          $ref: '#/components/schemas/Result'
      required:
      - type
    Event:
      type: object
      properties:
        version:
          type: integer
          description: From 1, without gaps.
        type:
          type: string
          description: 'An open list: created, moved, resigned.'
        at:
          type: string
          format: date-time
        rules:
          description: For created.
          $ref: '#/components/schemas/Rules'
        seats:
          type: array
          description: For created.
          items:
            $ref: '#/components/schemas/Player'
        seat:
          type: integer
          description: For moved and resigned.
        move:
          type: string
          description: For moved.
        card:
          type:
          - string
          - 'null'
          enum:
          - '1'
          - '2'
          - '3'
          - '4'
          - '5'
          - '6'
          - '7'
          - '8'
          - '9'
          - '10'
          - '11'
          - '12'
          - W
          - null
          description: 'For moved: the card put down, or null for a pass.'
        effects:
          type: array
          description: In the order they happened.
          items:
            $ref: '#/components/schemas/Effect'
      required:
      - at
      - effects
      - type
      - version
    EventPage:
      type: object
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        version:
          type: integer
          description: The game's current version.
      required:
      - events
      - version
      examples:
      - events:
        - version: 2
          type: moved
          seat: 0
          move: s-b0
          card: '1'
          at: '2026-01-31T12:00:04.000Z'
          effects:
          - type: stock_turned
            seat: 0
            card: '2'
        version: 2
    Bot:
      type: object
      properties:
        name:
          type: string
        kind:
          type: string
          description: A level, which may grow stronger, or a fixed baseline.
        description:
          type: string
      required:
      - description
      - kind
      - name
    BotList:
      type: object
      properties:
        bots:
          type: array
          items:
            $ref: '#/components/schemas/Bot'
      required:
      - bots
    Health:
      type: object
      properties:
        status:
          type: string
          description: Always ok.
      required:
      - status
  securitySchemes:
    token:
      type: http
      scheme: bearer
