openapi: 3.1.0
info:
  title: queensquare
  version: 2.0.0
  summary: Magic squares and Wythoff's game, exactly and at any size.
  description: |
    - **The body is the data and options go in the query**, so one route's answer can be piped
      into another.
    - Enum values also work in any letter case and with hyphens. Booleans are `true`, `false`,
      `1` or `0`. Rows and columns count from 0, and the range `2:5` means 2, 3, 4.
    - An unknown or repeated query parameter is a 400. Names that start with `_` are ignored.
    - Whatever can grow without bound is a `BigInteger`. Past ±(2^53 − 1), where JavaScript and jq
      would round a number, it is a string. `ints=number` and `ints=string` force one type.
    - Cells and sums may be fractions or decimals. They are exact, and answers give them as strings.
    - Answers may gain members in later releases, and enums may gain values.
    - Errors are `application/problem+json`. The limits named here are the defaults.
    - Every answer has an `X-Request-ID`: the caller's own, if it sent a sane one.
servers:
  - url: .  # beside this file, under whatever prefix it is served
security: []
tags:
  - {name: squares, description: "Build, judge, transform and complete magic squares."}
  - name: wythoff
    description: |
      Two piles. A turn takes any number of stones from one, or the same number from both, and
      taking the last stone wins. Or: a queen moves left, down or diagonally to the corner.
  - {name: operations, description: The service itself.}

paths:
  /squares/{n}:
    get:
      operationId: build_square
      tags: [squares]
      summary: Build a magic square, or a window of one
      description: |
        Large answers are streamed. One answer has a side of at most 10,000, or 1,000 where values
        pass 64 bits or are not whole. With a window the order may reach 10^15,
        or 10^6 with a seed.
      parameters:
        - name: "n"
          in: path
          required: true
          description: The order. Every order but 2 has a square.
          schema: {type: integer, minimum: 1}
          examples:
            lo_shu: {value: 3}
            window: {value: 1000000000000000}
            csv: {value: 4}
            order_two: {value: 2}
        - name: method
          in: query
          description: By default `siamese` for odd orders, `diagonal` for 4k and `lux` for 4k+2.
          schema: {$ref: "#/components/schemas/MethodName"}
        - name: start
          in: query
          description: The cells hold start, start + step, … in place of 1, 2, … By default 1.
          schema: {$ref: "#/components/schemas/ExactNumber"}
        - name: step
          in: query
          description: Any number but 0. By default 1.
          schema: {$ref: "#/components/schemas/ExactNumber"}
        - name: sum
          in: query
          description: |
            The magic constant, in place of `start`. With no `step` the cells are consecutive whole
            numbers where the sum allows; else, at orders 4 to 20 by `random`, whole numbers with
            one gap; else fractions that are 1 apart.
          schema: {$ref: "#/components/schemas/ExactNumber"}
        - name: seed
          in: query
          description: Another square that keeps the method's promises, the same in every release.
          schema: {$ref: "#/components/schemas/Seed"}
        - name: rows
          in: query
          description: Only these rows.
          schema: {$ref: "#/components/schemas/Range"}
          examples:
            lo_shu: &left_out {summary: left out}
            window: {value: "0:1"}
        - name: cols
          in: query
          description: Only these columns.
          schema: {$ref: "#/components/schemas/Range"}
          examples:
            lo_shu: *left_out
            window: {value: "0:2"}
        - name: format
          in: query
          description: Without it, `Accept` decides. `svg` goes up to a side of 64.
          schema: {$ref: "#/components/schemas/GridFormat"}
          examples:
            lo_shu: *left_out
            csv: {value: csv}
        - name: explain
          in: query
          description: Adds the construction in steps. JSON only, with no window, up to order 64.
          schema: {type: boolean, default: false}
        - name: ints
          in: query
          description: &ints |
            How a `BigInteger` is written. With `auto`, the default, it is a string past ±(2^53 − 1),
            and so is every cell of a square that has such a cell. `number` and `string` force one type.
          schema: {$ref: "#/components/schemas/Ints"}
          examples:
            lo_shu: *left_out
            window: {value: auto}
      responses:
        "200":
          description: The square.
          headers: &cacheable_and_noted
            Queensquare-Note: {$ref: "#/components/headers/Queensquare-Note"}
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/Cache-Control"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BuiltSquare"}
              examples:
                lo_shu:
                  value: {order: 3, method: siamese, magic_constant: 15, square: [[8, 1, 6], [3, 5, 7], [4, 9, 2]]}
                window:
                  value:
                    order: 1000000000000000
                    method: diagonal
                    magic_constant: "500000000000000000000000000000500000000000000"
                    window: {row: 0, col: 0, height: 1, width: 2}
                    square: [["1", "999999999999999999999999999999"]]
            text/csv:
              schema: {type: string}
              examples:
                csv: {value: "1,15,14,4\n12,6,7,9\n8,10,11,5\n13,3,2,16\n"}
            text/plain: &text {schema: {type: string}}
            application/x-npy: &binary {schema: {type: string, format: binary}}
            image/svg+xml: *text
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422":
          description: Order 2, a method that does not fit, or a request over a limit.
          content:
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
              examples:
                order_two:
                  value:
                    type: /problems/no-such-square
                    title: No such square
                    status: 422
                    detail: >-
                      No normal magic square of order 2 exists: equal sums would force all four
                      cells to be equal. Ask for order 1, or 3 and above.
                    methods: []
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /squares/methods:
    get:
      operationId: list_methods
      tags: [squares]
      summary: List the methods of construction
      description: Each with the orders that it fits and what it promises beyond normal and magic.
      parameters:
        - name: order
          in: query
          description: Only the methods that fit this order.
          schema: {type: integer, minimum: 1}
          examples:
            all: *left_out
            order_two: {value: 2}
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The methods. For any order, the first that fits is its default.
          headers: &cacheable
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/Cache-Control"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/MethodList"}
              examples:
                order_two: {value: {methods: []}}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /squares/verify:
    post:
      operationId: verify_square
      tags: [squares]
      summary: Mark a square, and say what it is and where it is wrong
      description: |
        Any readable square gets a 200, correct or not. The parameters set the question, as they do
        for complete. With none, a square is correct if it is magic, at least 3×3, and repeats no
        number. A question that contradicts itself is a 400. The body may have 128 MiB and order
        4,096, or order 1,000 where values pass 64 bits.
      parameters:
        - $ref: "#/components/parameters/body_order"
        - $ref: "#/components/parameters/clues"
        - $ref: "#/components/parameters/numbers"
        - $ref: "#/components/parameters/start"
        - $ref: "#/components/parameters/step"
        - $ref: "#/components/parameters/values"
        - $ref: "#/components/parameters/pool"
        - $ref: "#/components/parameters/sum"
        - $ref: "#/components/parameters/operation"
        - $ref: "#/components/parameters/product"
        - $ref: "#/components/parameters/require"
        - $ref: "#/components/parameters/sums"
        - $ref: "#/components/parameters/ints"
      requestBody:
        required: true
        description: &square_body |
          JSON, a table, a literal, markup, a spreadsheet or a `.npy` file; raw, or as the files of
          a form. The content decides, not the `Content-Type`.
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SquareBody"}
            examples:
              one_wrong_cell: {value: {square: [[8, 1, 6], [3, 5, 7], [4, 9, 3]]}}
          application/octet-stream: *binary
          multipart/form-data: &upload {schema: {$ref: "#/components/schemas/Upload"}}
      responses:
        "200":
          description: The verdict.
          headers: &noted
            Queensquare-Note: {$ref: "#/components/headers/Queensquare-Note"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Verdict"}
              examples:
                one_wrong_cell:
                  value:
                    name: null
                    correct: false
                    faults:
                      - {kind: numbers, text: The number 3 is used more than once.}
                      - {kind: magic, text: "The third row adds up to 16, but the others add up to 15."}
                    order: 3
                    classification: not_magic
                    magic_constant: null
                    magic: false
                    semi_magic: false
                    normal: false
                    distinct: false
                    pandiagonal: false
                    associative: false
                    most_perfect: false
                    bordered: false
                    multimagic_degree: 0
                    violations:
                      - {line: row, index: 2, sum: 16, expected: 15}
                      - {line: column, index: 2, sum: 16, expected: 15}
                      - {line: diagonal, index: null, sum: 16, expected: 15}
                    violation_count: 3
                    duplicates: [3]
                    missing: [2]
                    fix: [{row: 2, col: 2, old: 3, new: 2}]
                    order4: null
                    progression: null
                    traits: []
                    notes: []
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /squares/verify/batch:
    post:
      operationId: verify_squares
      tags: [squares]
      summary: Mark every entry in a body
      description: |
        An entry is something that was handed in as a square: a sheet, a line of a roster, a titled
        grid, a JSON item or a file of a form. One that cannot be read has a `problem` and no
        verdict. At most 10,000, with no more cells in all than one square may have.
      parameters:
        - $ref: "#/components/parameters/body_order"
        - $ref: "#/components/parameters/clues"
        - $ref: "#/components/parameters/numbers"
        - $ref: "#/components/parameters/start"
        - $ref: "#/components/parameters/step"
        - $ref: "#/components/parameters/values"
        - $ref: "#/components/parameters/pool"
        - $ref: "#/components/parameters/sum"
        - $ref: "#/components/parameters/operation"
        - $ref: "#/components/parameters/product"
        - $ref: "#/components/parameters/require"
        - $ref: "#/components/parameters/sums"
        - name: format
          in: query
          description: |
            Without it, `Accept` decides. `csv` is a report to open in a spreadsheet: a header, then
            `name`, `correct`, `order`, `magic_constant` and `remark` for each entry.
          schema: {$ref: "#/components/schemas/ReportFormat"}
        - $ref: "#/components/parameters/ints"
      requestBody:
        required: true
        description: *square_body
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SquaresBody"}
            examples:
              one: {value: {squares: [{name: Ada, square: [[8, 1, 6], [3, 5, 7], [4, 9, 2]]}]}}
          application/octet-stream: *binary
          multipart/form-data: {schema: {$ref: "#/components/schemas/Uploads"}}
      responses:
        "200":
          description: A verdict for each, in reading order.
          headers: *noted
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Verdicts"}
              examples:
                one:
                  value:
                    summary: {total: 1, correct: 1, unreadable: 0}
                    results:
                      - {name: Ada, correct: true, faults: [], order: 3, classification: magic, magic_constant: 15,
                         magic: true, semi_magic: true, normal: true, distinct: true, pandiagonal: false,
                         associative: true, most_perfect: false, bordered: true, multimagic_degree: 1, violations: [],
                         violation_count: 0, duplicates: [], missing: [], fix: null, order4: null,
                         progression: {start: 1, step: 1}, traits: [], notes: []}
            text/csv: *text
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /squares/read:
    post:
      operationId: read_squares
      tags: [squares]
      summary: Show what a body is taken for
      description: Every entry in it, not judged. The limits are those of `/squares/verify/batch`.
      parameters:
        - $ref: "#/components/parameters/body_order"
        - name: blanks
          in: query
          description: Read as complete does, and give blanks as null.
          schema: {type: boolean, default: false}
        - $ref: "#/components/parameters/ints"
      requestBody:
        required: true
        description: *square_body
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SquaresBody"}
            examples:
              two: {value: {squares: [{name: Ada, square: [[1, 2], [3, 4]]}, {name: Ben, square: [[1, 2], [3]]}]}}
          application/octet-stream: *binary
          multipart/form-data: {schema: {$ref: "#/components/schemas/Uploads"}}
      responses:
        "200":
          description: The squares, in reading order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ReadSquares"}
              examples:
                two:
                  value:
                    squares:
                      - {name: Ada, order: 2, notes: [], square: [[1, 2], [3, 4]]}
                      - name: Ben
                        notes: []
                        problem:
                          type: /problems/not-a-square
                          title: Not a square
                          detail: Item 2 has 1 cell in row 2, but 2 in another.
                          row: 1
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /squares/transform:
    post:
      operationId: transform_square
      tags: [squares]
      summary: Turn a square into another
      description: At most 32 operations, and order 2,048 both in and out.
      parameters:
        - name: ops
          in: query
          required: true
          description: |
            Operations to apply in turn, joined by commas.

            | Operation | Does |
            |---|---|
            | `rotate90`, `rotate180`, `rotate270` | turns clockwise |
            | `flip_horizontal`, `flip_vertical`, `transpose`, `anti_transpose` | mirrors |
            | `complement` | x becomes smallest + largest − x |
            | `swap:i:j` | exchanges lines i and j, and their mirror lines; stays magic |
            | `quadrants` | exchanges opposite quadrants; stays magic |
            | `shift:r:c` | moves down r and right c, wrapping; stays pandiagonal |
            | `rows:2:0:1`, `cols:2:0:1` | lists the old lines in their new order |
            | `make_magic` | reorders a semi-magic square's lines to make it magic; up to order 8 |
            | `frenicle` | the Frénicle standard form |
            | `compose:m` | a normal square's product with the default square of order m |
          # A string, not an array: generated clients send an array as a repeated parameter.
          schema:
            type: string
            pattern: "^((rotate90|rotate180|rotate270|flip_horizontal|flip_vertical|transpose|anti_transpose|complement|swap|quadrants|shift|rows|cols|make_magic|frenicle|compose)(:-?[0-9]+)*,?)+$"
          examples:
            turned: {value: "rotate90,complement"}
        - name: format
          in: query
          description: Without it, `Accept` decides.
          schema: {$ref: "#/components/schemas/GridFormat"}
        - $ref: "#/components/parameters/ints"
      requestBody:
        required: true
        description: *square_body
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SquareBody"}
            examples:
              turned: {value: {square: [[8, 1, 6], [3, 5, 7], [4, 9, 2]]}}
          application/octet-stream: *binary
          multipart/form-data: *upload
      responses:
        "200":
          description: The new square.
          headers: *noted
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TransformedSquare"}
              examples:
                turned:
                  value: {order: 3, magic: true, classification: magic, magic_constant: 15, notes: [], square: [[6, 7, 2], [1, 5, 9], [8, 3, 4]]}
            text/csv: *text
            text/plain: *text
            application/x-npy: *binary
            image/svg+xml: *text
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /squares/4/catalog:
    get:
      operationId: list_order4_squares
      tags: [squares]
      summary: Page through every normal square of order 4
      description: In Frénicle form and order, so each stands for its eight orientations.
      parameters:
        - $ref: "#/components/parameters/kind"
        - name: dudeney_type
          in: query
          description: Only the squares of this type.
          schema: {$ref: "#/components/schemas/DudeneyType"}
          examples:
            first_of_a_type: {value: XII}
        - name: pattern
          in: query
          description: Only the squares with this pattern, in any orientation and lettering.
          schema: {$ref: "#/components/schemas/Pattern"}
        - name: offset
          in: query
          description: How many to skip.
          schema: {type: integer, minimum: 0, default: 0}
        - name: limit
          in: query
          description: How many to give, at most 1,000.
          schema: {type: integer, minimum: 1, default: 100}
          examples:
            first_of_a_type: {value: 1}
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: One page.
          headers: *cacheable
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Catalog"}
              examples:
                first_of_a_type:
                  value:
                    total: 8
                    squares:
                      - square: [[1, 2, 16, 15], [13, 14, 4, 3], [12, 7, 9, 6], [8, 11, 5, 10]]
                        pattern: abab/cdcd/efgh/ghef
                        dudeney_type: XII
                        frenicle_index: 3
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /squares/4/patterns:
    get:
      operationId: list_order4_patterns
      tags: [squares]
      summary: List the patterns of complementary pairs at order 4
      description: The magic squares show 12 patterns, and those that are only semi-magic 496.
      parameters:
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/picture_format"
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The patterns. The picture joins each pair with a line.
          headers: *cacheable
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PatternList"}
            image/svg+xml: *text
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /squares/complete:
    post:
      operationId: complete_square
      tags: [squares]
      summary: Fill the blanks of a partial square
      description: |
        A blank is `null`, an empty field, a letter or a mark such as `_` or `?`. So is 0, with
        `numbers=normal`, or in a grid that has no other blank or negative cell and is not magic. The
        order is at most 30. Times their common denominator, clues and `sum` lie within ±10^12.
      parameters:
        - name: order
          in: query
          description: |
            The order, which a sheet may not show. With it, an empty body is an empty grid. A sheet
            whose order had to be inferred is never called impossible: that is a 422 which asks for this.
          schema: {type: integer, minimum: 1}
        - $ref: "#/components/parameters/numbers"
        - $ref: "#/components/parameters/start"
        - $ref: "#/components/parameters/step"
        - $ref: "#/components/parameters/values"
        - $ref: "#/components/parameters/pool"
        - $ref: "#/components/parameters/sum"
        - $ref: "#/components/parameters/operation"
        - $ref: "#/components/parameters/product"
        - $ref: "#/components/parameters/require"
        - name: limit
          in: query
          description: Solutions wanted, at most 1,000. Ask for 2 to test uniqueness.
          schema: {type: integer, minimum: 1, default: 1}
        - name: timeout
          in: query
          description: Seconds for all of the work, the explanation included; at most 20.
          schema: {type: number, exclusiveMinimum: 0, default: 5}
        - name: count
          in: query
          description: |
            Adds `count`, which `limit` does not bound. It is a 422 if nothing bounds the numbers, as
            with `numbers=distinct` and no sum. JSON only.
          schema: {type: boolean, default: false}
        - name: explain
          in: query
          description: Adds the working, in steps that a pupil can follow. JSON only.
          schema: {type: boolean, default: false}
        - $ref: "#/components/parameters/small_grid_format"
        - $ref: "#/components/parameters/ints"
      requestBody:
        required: true
        description: *square_body
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PartialSquareBody"}
            examples:
              two_clues: {value: {square: [[8, 1, null], [null, null, null], [null, null, null]]}}
          application/octet-stream: *binary
          multipart/form-data: *upload
      responses:
        "200":
          description: What the search found or proved. The other formats have the first solution, or are a 422.
          headers: *noted
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Completion"}
              examples:
                two_clues:
                  value:
                    order: 3
                    numbers: normal
                    status: solved
                    square: [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
                    solutions: [[[8, 1, 6], [3, 5, 7], [4, 9, 2]]]
                    exhaustive: true
                    reason: null
                    notes: []
            text/csv: *text
            text/plain: *text
            image/svg+xml: *text
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /squares/nearest:
    post:
      operationId: nearest_square
      tags: [squares]
      summary: Find the normal magic square that differs least from this one
      description: |
        The order is 3 or 4. A tie goes to the square that is nearer by the other measure. A blank is
        filled at no cost, and is not among the `changes`.
      parameters:
        - name: by
          in: query
          description: "`cells` counts the cells that differ, and `total` adds up their differences."
          schema: {$ref: "#/components/schemas/Measure"}
        - $ref: "#/components/parameters/start"
        - $ref: "#/components/parameters/step"
        - $ref: "#/components/parameters/require"
        - $ref: "#/components/parameters/ints"
      requestBody:
        required: true
        description: *square_body
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PartialSquareBody"}
            examples:
              two_slips: {value: {square: [[8, 1, 6], [3, 5, 9], [4, 9, 3]]}}
          application/octet-stream: *binary
          multipart/form-data: *upload
      responses:
        "200":
          description: The nearest magic square, and how to reach it.
          headers: *noted
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NearestSquare"}
              examples:
                two_slips:
                  value:
                    square: [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
                    distance: 2
                    changes: [{row: 1, col: 2, old: 9, new: 7}, {row: 2, col: 2, old: 3, new: 2}]
                    notes: []
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /squares/{n}/puzzle:
    get:
      operationId: set_puzzle
      tags: [squares]
      summary: Set a puzzle that has one solution
      description: The same URL gives the same puzzle on any machine and under any load.
      parameters:
        - name: "n"
          in: path
          required: true
          description: The order, from 3 to 12 for `easy` and from 3 to 5 for `hard`.
          schema: {type: integer, minimum: 1}
          examples:
            first: {value: 3}
        - name: seed
          in: query
          description: Which puzzle. By default 0.
          schema: {$ref: "#/components/schemas/Seed"}
        - name: difficulty
          in: query
          description: By default `easy`.
          schema: {$ref: "#/components/schemas/Difficulty"}
        - $ref: "#/components/parameters/small_grid_format"
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The puzzle and its solution. The other formats have just the puzzle, with its blanks.
          headers: *cacheable
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Puzzle"}
              examples:
                first:
                  value:
                    order: 3
                    difficulty: easy
                    magic_constant: 15
                    square: [[null, null, 6], [null, null, null], [4, 9, null]]
                    solution: [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
            text/csv: *text
            text/plain: *text
            image/svg+xml: *text
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /squares/{n}/worksheet:
    get:
      operationId: set_worksheet
      tags: [squares]
      summary: Set different puzzles for a class
      description: |
        No two have the same clues, and each has one completion from its own numbers. If fewer
        different puzzles can be found than are asked for, a 422 says so.
      parameters:
        - name: "n"
          in: path
          required: true
          description: The order, from 3 to 12 for `easy` and from 3 to 5 for `hard`.
          schema: {type: integer, minimum: 1}
          examples:
            one: {value: 3}
        - name: count
          in: query
          description: How many puzzles, at most 60.
          schema: {type: integer, minimum: 1, default: 12}
          examples:
            one: {value: 1}
        - name: seed
          in: query
          description: Which worksheet. By default 0.
          schema: {$ref: "#/components/schemas/Seed"}
        - name: difficulty
          in: query
          description: By default `easy`.
          schema: {$ref: "#/components/schemas/Difficulty"}
        - name: start
          in: query
          description: A puzzle holds start, start + step, … By default 1.
          schema: {$ref: "#/components/schemas/NumberOrRange"}
        - name: step
          in: query
          description: By default 1. A range skips 0.
          schema: {$ref: "#/components/schemas/NumberOrRange"}
        - name: title
          in: query
          description: The heading of each page of `html`, beside the worksheet's number, which is its `seed`.
          schema: {type: string, maxLength: 100}
        - name: format
          in: query
          description: Without it, `Accept` decides. `html` is a page to print, with the answers on their own sheet.
          schema: {$ref: "#/components/schemas/PageFormat"}
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The puzzles and their solutions.
          headers: *cacheable_and_noted
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Worksheet"}
              examples:
                one:
                  value:
                    puzzles:
                      - order: 3
                        difficulty: easy
                        start: 1
                        step: 1
                        magic_constant: 15
                        square: [[null, null, 6], [null, null, null], [4, 3, null]]
                        solution: [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
                    notes: []
            text/html: *text
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /wythoff/{a}/{b}:
    get:
      operationId: analyse_position
      tags: [wythoff]
      summary: Who wins a position, how soon, and by which moves
      description: Each pile may have 4,000 digits.
      parameters:
        - name: a
          in: path
          required: true
          description: The first pile, or the queen's distance from the left edge.
          schema: {$ref: "#/components/schemas/Pile"}
          examples:
            won: {value: 12}
        - name: b
          in: path
          required: true
          description: The second pile, or the queen's distance from the bottom edge.
          schema: {$ref: "#/components/schemas/Pile"}
          examples:
            won: {value: 14}
        - $ref: "#/components/parameters/misere"
        - $ref: "#/components/parameters/tolerance"
        - name: explain
          in: query
          description: Adds the losing pair, the partners and the Fibonacci forms behind the answer.
          schema: {type: boolean, default: false}
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The analysis.
          headers: *cacheable
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Analysis"}
              examples:
                won:
                  value:
                    position: {a: 12, b: 14}
                    misere: false
                    outcome: win
                    remoteness: 5
                    game_over: false
                    best_move: {take: {a: 9, b: 9}, to: {a: 3, b: 5}, direction: diagonal, remoteness: 4}
                    winning_moves:
                      - {take: {a: 9, b: 9}, to: {a: 3, b: 5}, direction: diagonal, remoteness: 4}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /wythoff/{a}/{b}/move:
    get:
      operationId: choose_move
      tags: [wythoff]
      summary: The move of an opponent of any strength
      description: The same URL gives the same move within a release. Each pile may have 4,000 digits.
      parameters:
        - name: a
          in: path
          required: true
          description: The first pile.
          schema: {$ref: "#/components/schemas/Pile"}
          examples:
            perfect: {value: 12}
        - name: b
          in: path
          required: true
          description: The second pile.
          schema: {$ref: "#/components/schemas/Pile"}
          examples:
            perfect: {value: 14}
        - name: level
          in: query
          description: |
            0 plays any legal move with equal chance, and 10 plays `best_move`. From 3 on it takes a
            win in one, and gives none away that it could avoid.
          schema: {type: integer, minimum: 0, maximum: 10, default: 10}
        - name: seed
          in: query
          description: Pass one seed throughout a game. By default 0.
          schema: {$ref: "#/components/schemas/Seed"}
        - $ref: "#/components/parameters/misere"
        - $ref: "#/components/parameters/tolerance"
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The move and its grade.
          headers: *cacheable
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ChosenMove"}
              examples:
                perfect:
                  value:
                    move: {take: {a: 9, b: 9}, to: {a: 3, b: 5}, direction: diagonal, remoteness: 4}
                    grade: best
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /wythoff/{a}/{b}/hint:
    get:
      operationId: give_hints
      tags: [wythoff]
      summary: Lead a player to the best move, in three steps
      description: |
        The first hint says what to look for, the second adds the direction, and only the third has the
        move. A lost position has one hint, with the longest defence, and a finished game has none.
        Each pile may have 4,000 digits.
      parameters:
        - name: a
          in: path
          required: true
          description: The first pile.
          schema: {$ref: "#/components/schemas/Pile"}
          examples:
            diagonal: {value: 4}
        - name: b
          in: path
          required: true
          description: The second pile.
          schema: {$ref: "#/components/schemas/Pile"}
          examples:
            diagonal: {value: 6}
        - $ref: "#/components/parameters/misere"
        - $ref: "#/components/parameters/tolerance"
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The hints, each telling more than the one before.
          headers: *cacheable
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Hints"}
              examples:
                diagonal:
                  value:
                    hints:
                      - text: >-
                          You can win in 3 moves. Leave a losing pair: two piles, in either order, that lose for
                          whoever is to move. The list begins (0, 0), (1, 2). Each new pair starts with the smallest
                          number not yet used, and the pairs' differences go 0, 1, 2, 3, 4, and so on. Continue the
                          list until you can reach a pair.
                        direction: null
                        move: null
                      - text: >-
                          Take the same number from both piles, which keeps their difference of 2. One losing pair has
                          that difference, and its piles are smaller than yours, so you can reach it. No other move
                          wins.
                        direction: diagonal
                        move: null
                      - text: >-
                          Take 1 from each pile, to leave (3, 5). That is a losing pair. Whatever your opponent does,
                          you can reach another one.
                        direction: diagonal
                        move: {take: {a: 1, b: 1}, to: {a: 3, b: 5}, direction: diagonal, remoteness: 4}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /wythoff/puzzle:
    get:
      operationId: set_winning_puzzle
      tags: [wythoff]
      summary: Set a puzzle such as "win in three"
      description: The position has exactly one winning move. The same URL gives the same puzzle.
      parameters:
        - name: moves
          in: query
          description: The player wins on this move of their own, against the best defence. It may have 200 digits.
          schema: {type: integer, minimum: 1, default: 3}
          examples:
            in_three: {value: 3}
        - name: seed
          in: query
          description: Which puzzle. By default 0.
          schema: {$ref: "#/components/schemas/Seed"}
        - $ref: "#/components/parameters/misere"
        - $ref: "#/components/parameters/tolerance"
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The position, and its one winning move.
          headers: *cacheable
          content:
            application/json:
              schema: {$ref: "#/components/schemas/WinningPuzzle"}
              examples:
                in_three:
                  value:
                    position: {a: 12, b: 5}
                    moves: 3
                    solution: {take: {a: 9, b: 0}, to: {a: 3, b: 5}, direction: left, remoteness: 4}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /wythoff/{a}/{b}/line:
    get:
      operationId: play_line
      tags: [wythoff]
      summary: Perfect play for both sides
      description: Best move after best move. Each pile may have 200 digits.
      parameters:
        - name: a
          in: path
          required: true
          description: The first pile.
          schema: {$ref: "#/components/schemas/Pile"}
          examples:
            lost: {value: 1}
        - name: b
          in: path
          required: true
          description: The second pile.
          schema: {$ref: "#/components/schemas/Pile"}
          examples:
            lost: {value: 2}
        - $ref: "#/components/parameters/misere"
        - $ref: "#/components/parameters/tolerance"
        - name: limit
          in: query
          description: How many moves to give, at most 1,000.
          schema: {type: integer, minimum: 1, default: 100}
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The moves.
          headers: *cacheable
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Line"}
              examples:
                lost:
                  value:
                    moves:
                      - {take: {a: 0, b: 1}, to: {a: 1, b: 1}, direction: down, remoteness: 1}
                      - {take: {a: 1, b: 1}, to: {a: 0, b: 0}, direction: diagonal, remoteness: 0}
                    complete: true
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /wythoff/batch:
    post:
      operationId: analyse_batch
      tags: [wythoff]
      summary: Analyse many positions at once
      description: |
        At most 10,000 positions and 4 MiB, with piles of 200 digits. A bad item fails the request,
        and the problem gives its `index`.
      parameters:
        - $ref: "#/components/parameters/misere"
        - $ref: "#/components/parameters/tolerance"
        - $ref: "#/components/parameters/ints"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Batch"}
            examples:
              two: {value: {positions: [{a: 0, b: 0}, [1, "2"]]}}
      responses:
        "200":
          description: One result for each position, in order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BatchResults"}
              examples:
                two:
                  value:
                    results:
                      - {position: {a: 0, b: 0}, misere: false, outcome: loss, remoteness: 0, game_over: true, best_move: null, winning_moves: []}
                      - position: {a: 1, b: 2}
                        misere: false
                        outcome: loss
                        remoteness: 2
                        game_over: false
                        best_move: {take: {a: 0, b: 1}, to: {a: 1, b: 1}, direction: down, remoteness: 1}
                        winning_moves: []
                    notes: []
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /wythoff/review:
    post:
      operationId: review_game
      tags: [wythoff]
      summary: Referee a game, and grade each move
      description: |
        The body is a batch's: the positions in the order played, the start first. A position that
        no move reaches is a 422 `/problems/illegal-move`, with its `index`.
      parameters:
        - $ref: "#/components/parameters/misere"
        - $ref: "#/components/parameters/tolerance"
        - $ref: "#/components/parameters/ints"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Batch"}
            examples:
              one_move: {value: {positions: [[2, 2], [0, 0]]}}
      responses:
        "200":
          description: The moves, and who has won.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
              examples:
                one_move:
                  value:
                    moves:
                      - player: first
                        move: {take: {a: 2, b: 2}, to: {a: 0, b: 0}, direction: diagonal, remoteness: 0}
                        grade: best
                        best_move: {take: {a: 2, b: 2}, to: {a: 0, b: 0}, direction: diagonal, remoteness: 0}
                    game_over: true
                    winner: first
                    notes: []
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /wythoff/sum:
    post:
      operationId: analyse_sum
      tags: [wythoff]
      summary: Play several games side by side
      description: |
        A turn is a move in any one game, in normal play. The body is a batch's, with at most 100
        games and piles below 1,024.
      parameters:
        - $ref: "#/components/parameters/ints"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Batch"}
            examples:
              two: {value: {positions: [[0, 1], [0, 0]]}}
      responses:
        "200":
          description: The analysis.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SumAnalysis"}
              examples:
                two:
                  value:
                    outcome: win
                    grundy: 1
                    values: [1, 0]
                    game_over: false
                    best_move: {index: 0, take: {a: 0, b: 1}, to: {a: 0, b: 0}, direction: down}
                    winning_moves:
                      - {index: 0, take: {a: 0, b: 1}, to: {a: 0, b: 0}, direction: down}
                    notes: []
        "400": {$ref: "#/components/responses/Malformed"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /wythoff/pairs:
    get:
      operationId: list_pairs
      tags: [wythoff]
      summary: List the losing pairs
      description: In normal play with no tolerance, pair number n is (⌊nφ⌋, ⌊nφ⌋ + n).
      parameters:
        - name: start
          in: query
          description: The number of the first pair, of up to 200 digits. By default 0.
          schema: {$ref: "#/components/schemas/Pile"}
          examples:
            explained: {value: 4}
        - name: count
          in: query
          description: At most 10,000, or 1,000 with `explain`.
          schema: {type: integer, minimum: 1, default: 20}
          examples:
            explained: {value: 1}
        - name: explain
          in: query
          description: Adds each pair's Zeckendorf digits, parents and children.
          schema: {type: boolean, default: false}
          examples:
            explained: {value: true}
        - $ref: "#/components/parameters/misere"
        - $ref: "#/components/parameters/tolerance"
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The pairs.
          headers: *cacheable
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PairList"}
              examples:
                explained:
                  value:
                    pairs:
                      - "n": 4
                        a: 6
                        b: 10
                        zeckendorf: {a: "1001", b: "10010"}
                        parents: [{"n": 2, a: 3, b: 5}, {"n": 3, a: 4, b: 7}]
                        children: [{"n": 6, a: 9, b: 15}, {"n": 7, a: 11, b: 18}]
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /wythoff/board:
    get:
      operationId: show_board
      tags: [wythoff]
      summary: A window of the queen's board
      description: At most 256 × 256 cells, anywhere that piles of 200 digits reach.
      parameters:
        - name: a
          in: query
          description: By default `0:32`, or as far as the start of `path`.
          schema: {$ref: "#/components/schemas/Range"}
          examples:
            corner: {value: "0:3"}
        - name: b
          in: query
          description: By default `0:32`, or as far as the start of `path`.
          schema: {$ref: "#/components/schemas/Range"}
          examples:
            corner: {value: "0:4"}
        - name: show
          in: query
          description: Adds `values`. `grundy` needs normal play, and piles below 1,024.
          schema: {$ref: "#/components/schemas/BoardValues"}
          examples:
            plain: *left_out
            corner: {value: grundy}
        - name: path
          in: query
          description: A game's positions, at most 512, to draw as arrows. It needs `format=svg`, and legal moves.
          schema: {type: string, pattern: "^[0-9]+:[0-9]+(,[0-9]+:[0-9]+)*$"}
          examples:
            corner: *left_out
        - $ref: "#/components/parameters/misere"
        - $ref: "#/components/parameters/tolerance"
        - $ref: "#/components/parameters/picture_format"
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The window. The picture has the corner at the bottom left.
          headers: *cacheable
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Board"}
              examples:
                corner:
                  value:
                    losing: [{a: 0, b: 0}, {a: 1, b: 2}, {a: 2, b: 1}]
                    values: [[0, 1, 2, 3], [1, 2, 0, 4], [2, 0, 1, 5]]
            image/svg+xml: *text
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/TryAgain"}
        default: {$ref: "#/components/responses/Otherwise"}

  /problems/{name}:
    get:
      operationId: describe_problem_type
      tags: [operations]
      summary: What a problem's type means
      description: The `type` of every problem is one of these addresses.
      parameters:
        - name: name
          in: path
          required: true
          description: The last part of the `type`.
          schema: {type: string}
          examples:
            one: {value: not-applicable}
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: The description.
          headers: *cacheable
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ProblemDescription"}
              examples:
                one:
                  value:
                    type: /problems/not-applicable
                    title: Not applicable
                    description: An option or an operation makes no sense for this input.
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/Malformed"}
        default: {$ref: "#/components/responses/Otherwise"}

  /health:
    get:
      operationId: check_health
      tags: [operations]
      summary: Whether the service answers
      description: It takes no slot, so it answers under heavy work too.
      parameters:
        - $ref: "#/components/parameters/ints"
      responses:
        "200":
          description: It does.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
              examples:
                healthy: {value: {status: ok, version: 2.0.0}}
        "400": {$ref: "#/components/responses/Malformed"}
        default: {$ref: "#/components/responses/Otherwise"}

  /metrics:
    get:
      operationId: get_metrics
      tags: [operations]
      summary: Prometheus metrics
      description: Summed over the workers. It has no CORS headers, and the proxy keeps it private.
      responses:
        "200":
          description: In Prometheus's text format.
          content: {text/plain: *text}
        "400": {$ref: "#/components/responses/Malformed"}
        default: {$ref: "#/components/responses/Otherwise"}

  /openapi.yaml:
    get:
      operationId: get_contract
      tags: [operations]
      summary: This contract
      description: It is written by hand, and the tests hold the service to it.
      responses:
        "200":
          description: OpenAPI 3.1, as `application/yaml`.
        "400": {$ref: "#/components/responses/Malformed"}
        default: {$ref: "#/components/responses/Otherwise"}

  /docs:
    get:
      operationId: get_docs
      tags: [operations]
      summary: This contract in Swagger UI
      description: It needs nothing from the network.
      responses:
        "200": &page
          description: A page.
          content: {text/html: *text}

  /:
    get:
      operationId: get_playground
      tags: [operations]
      summary: The playground
      description: The reference front end, which uses only the routes here.
      responses:
        "200": *page

components:
  parameters:
    body_order:
      name: order
      in: query
      description: |
        The order of the squares. It settles how to cut numbers that nothing else parts. To verify, a
        square of another order is not correct.
      schema: {type: integer, minimum: 1}
    numbers:
      name: numbers
      in: query
      description: |
        Without it, verify allows any numbers that do not repeat. Complete takes `fractions` if a clue
        or `sum` is not whole, or else the first of `normal`, `distinct` and `any` that is not proved
        impossible. For a product it begins with `distinct`.
      schema: {$ref: "#/components/schemas/Numbers"}
    start:
      name: start
      in: query
      description: The square holds start, start + step, …, once each. Not with `numbers`.
      schema: {$ref: "#/components/schemas/ExactNumber"}
    step:
      name: step
      in: query
      description: Any number but 0; see `start`. Each is 1 if only the other is given.
      schema: {$ref: "#/components/schemas/ExactNumber"}
    values:
      name: values
      in: query
      description: |
        The numbers to place, joined by commas: all n² of them, or one for each blank. They may
        repeat. Not with `start`, `step` or `numbers`.
      schema: {type: string, pattern: "^-?[0-9]+([./][0-9]+)?(,-?[0-9]+([./][0-9]+)?)*$"}
    pool:
      name: pool
      in: query
      description: |
        Different numbers to choose from, joined by commas: from n² to 1,000 of them, with the clues
        among them. Not with `values`, `start`, `step` or `numbers`.
      schema: {type: string, pattern: "^-?[0-9]+([./][0-9]+)?(,-?[0-9]+([./][0-9]+)?)*$"}
    sum:
      name: sum
      in: query
      description: The magic constant, if you have one.
      schema: {$ref: "#/components/schemas/ExactNumber"}
    operation:
      name: operation
      in: query
      description: With `product`, every line has one product in place of one sum, and the numbers are positive and whole.
      schema: {$ref: "#/components/schemas/LineOperation"}
    product:
      name: product
      in: query
      description: The product of every line, a positive integer. It implies `operation=product`. Not with `sum`.
      schema: {$ref: "#/components/schemas/BigInteger"}
    require:
      name: require
      in: query
      description: |
        Any of `pandiagonal`, `associative` and `gnomon`, joined by commas. With `gnomon`, at
        order 4, each quadrant has the sum too, as in a birthday square.
      schema:
        type: string
        pattern: "^(pandiagonal|associative|gnomon)(,(pandiagonal|associative|gnomon))*$"
    clues:
      name: clues
      in: query
      description: The puzzle that was set. Its n² cells, row by row and joined by commas, with `_` for a blank.
      schema: {type: string, pattern: "^(_|-?[0-9]+([./][0-9]+)?)(,(_|-?[0-9]+([./][0-9]+)?))*$"}
    sums:
      name: sums
      in: query
      description: Adds the sum of every line.
      schema: {type: boolean, default: false}
    ints:
      name: ints
      in: query
      description: *ints
      schema: {$ref: "#/components/schemas/Ints"}
    misere:
      name: misere
      in: query
      description: Whoever takes the last stone loses.
      schema: {type: boolean, default: false}
    tolerance:
      name: tolerance
      in: query
      description: |
        Fraenkel's game: a move from both piles may take amounts that differ by up to this, at most
        1,000. Above 0, `explain` and `show=grundy` are refused.
      schema: {type: integer, minimum: 0, default: 0}
    kind:
      name: kind
      in: query
      description: The 880 magic squares (the default), or the 67,808 that are only semi-magic.
      schema: {$ref: "#/components/schemas/Order4Kind"}
    small_grid_format:
      name: format
      in: query
      description: Without it, `Accept` decides.
      schema: {$ref: "#/components/schemas/SmallGridFormat"}
    picture_format:
      name: format
      in: query
      description: Without it, `Accept` decides.
      schema: {$ref: "#/components/schemas/PictureFormat"}

  headers:
    Queensquare-Note:
      description: |
        The answer's `notes`, if it has any, so that CSV, text, npy and SVG do not lose them. They are
        joined by spaces, percent-encoded as UTF-8, and cut short after about 2,000 characters.
      schema: {type: string}
    ETag:
      description: It changes with the code and the limits. Send it as `If-None-Match` to get a 304 and spare the work.
      required: true
      schema: {type: string}
    Cache-Control:
      description: The answer depends on the URL, `Accept`, the release and its limits alone.
      required: true
      schema: {type: string}

  responses:
    NotModified:
      description: "`If-None-Match` names the current `ETag`."
    Malformed:
      description: A parameter is malformed or below its minimum, or the body cannot be read.
      content: &problem
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    TooLarge:
      description: The body is over the limit.
      content: *problem
    Compressed:
      description: The body cannot be read, and names a `Content-Encoding`. None is supported.
      content: *problem
    Refused:
      description: The request is well formed, but impossible or over a limit.
      content: *problem
    TryAgain:
      description: There is no room for this work just now, or the proxy reached no replica.
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema: {type: integer}
      content: *problem
    Otherwise:
      description: |
        404 or 405 for a wrong route or method; 412 for an `If-Match` that fails; 414 or 431 for a URL
        or headers over the limit; 417 or 501 for an unknown `Expect` or `Transfer-Encoding`; 500, with
        a `request_id`, for our bug. From the proxy, 429 with `Retry-After` for its rate limit.
      content: *problem

  schemas:
    BigInteger:
      description: |
        An integer that may grow without bound: a number, or a string of its digits. By default it
        is a string only past ±(2^53 − 1), or in a square that has such a cell; see `ints`. Input takes either form.
      oneOf:
        - type: integer
        - {type: string, pattern: "^-?[0-9]+$"}
    ExactNumber:
      description: |
        A `BigInteger`, unless some cell of its square is not whole. Then all of that square's cells
        and sums are strings: decimals such as `"0.75"` if the request wrote no fraction and all of
        them end, or else fractions in lowest terms such as `"-7/2"`.
      oneOf:
        - type: integer
        - {type: string, pattern: "^-?[0-9]+([./][0-9]+)?$"}
    GivenCell:
      description: A number is read exactly, so `0.1` is one tenth. A string may hold a fraction.
      oneOf: [{type: number}, {type: string}]
    Pile:
      description: A `BigInteger` that is not negative.
      oneOf:
        - {type: integer, minimum: 0}
        - {type: string, pattern: "^[0-9]+$"}
    Seed: {type: integer, minimum: 0, maximum: 9007199254740991}
    Range:
      description: "`2:5` means 2, 3, 4. It must not be empty."
      type: string
      pattern: "^[0-9]+:[0-9]+$"
    Ints: {type: string, enum: [auto, number, string]}
    GridFormat: {type: string, enum: [json, csv, text, npy, svg]}
    SmallGridFormat: {type: string, enum: [json, csv, text, svg]}
    ReportFormat: {type: string, enum: [json, csv]}
    PageFormat: {type: string, enum: [json, html]}
    PictureFormat: {type: string, enum: [json, svg]}

    Problem:
      description: RFC 9457. Act on `type` and the facts; show `detail`.
      type: object
      required: [type, title, status, detail]
      properties:
        type: {$ref: "#/components/schemas/ProblemType"}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: What to change.}
        parameter: {type: string, description: The parameter at fault.}
        parameters: {type: array, items: {type: string}, description: The route's query parameters.}
        limit_name: {type: string, description: The limit that was passed.}
        limit: {type: integer, description: The most that it allows.}
        row: {type: integer}
        col: {type: integer}
        index: {type: integer, description: The item of a batch that is at fault.}
        count: {type: integer, description: "The squares in a body, where the route takes one."}
        reason: {type: string, description: Why a move is illegal.}
        methods:
          description: The methods that fit the order.
          type: array
          items: {$ref: "#/components/schemas/MethodName"}
        nearest_orders: {type: array, items: {type: integer}, description: Those that the method does fit.}
        request_id: {type: string}
    ProblemType:
      type: string
      enum:
        - /problems/invalid-parameter
        - /problems/unreadable-body
        - /problems/bad-request
        - /problems/not-found
        - /problems/method-not-allowed
        - /problems/over-limit
        - /problems/no-such-square
        - /problems/not-a-square
        - /problems/not-applicable
        - /problems/illegal-move
        - /problems/rate-limited
        - /problems/busy
        - /problems/unavailable
        - /problems/internal-error
    ProblemDescription:
      type: object
      required: [type, title, description]
      properties:
        type: {$ref: "#/components/schemas/ProblemType"}
        title: {type: string}
        description: {type: string}
    Health:
      type: object
      required: [status, version]
      properties:
        status: {type: string}
        version: {type: string}

    Cells:
      type: array
      items: {$ref: "#/components/schemas/ExactNumber"}
    Grid:
      description: Rows of cells.
      type: array
      items: {$ref: "#/components/schemas/Cells"}
    IntegerGrid:
      type: array
      items: {type: array, items: {$ref: "#/components/schemas/BigInteger"}}
    PartialGrid:
      description: Rows of cells, with null for a blank.
      type: array
      items:
        type: array
        items:
          oneOf: [{$ref: "#/components/schemas/ExactNumber"}, {type: "null"}]
    SquareBody:
      description: |
        Other members are ignored, so any answer that has a `square` will do. A bare array of rows,
        or a flat array of n² cells, is read too.
      type: object
      required: [square]
      properties:
        square: {type: array, items: {type: array, items: {$ref: "#/components/schemas/GivenCell"}}}
    PartialSquareBody:
      description: As `SquareBody`, with blanks.
      type: object
      required: [square]
      properties:
        square:
          type: array
          items: {type: array, items: {oneOf: [{$ref: "#/components/schemas/GivenCell"}, {type: "null"}]}}
    SquaresBody:
      description: The answers of `read` and of the catalog will do. A bare array of squares is read too.
      type: object
      required: [squares]
      properties:
        squares: {type: array, items: {$ref: "#/components/schemas/PartialSquareBody"}}
    EntryName:
      description: Those of the file's name, the sheet's name and the entry's own that exist, joined by ` / `.
      type: [string, "null"]
    EntryProblem:
      description: Why one entry cannot be read. `detail` counts from 1, and `row` and `col` from 0.
      type: object
      required: [type, title, detail]
      properties:
        type: {$ref: "#/components/schemas/ProblemType"}
        title: {type: string}
        detail: {type: string}
        row: {type: integer}
        col: {type: integer}
    UnreadableEntry:
      type: object
      required: [name, problem, notes]
      properties:
        name: {$ref: "#/components/schemas/EntryName"}
        problem: {$ref: "#/components/schemas/EntryProblem"}
        notes: {$ref: "#/components/schemas/Notes"}
    ReadSquare:
      type: object
      required: [name, order, notes, square]
      properties:
        name: {$ref: "#/components/schemas/EntryName"}
        order: {type: integer}
        notes: {$ref: "#/components/schemas/Notes"}
        square: {$ref: "#/components/schemas/PartialGrid"}
    ReadSquares:
      type: object
      required: [squares]
      properties:
        squares:
          type: array
          items:
            oneOf: [{$ref: "#/components/schemas/ReadSquare"}, {$ref: "#/components/schemas/UnreadableEntry"}]
    Upload:
      type: object
      required: [file]
      properties:
        file: {type: string, format: binary}
    Uploads:
      type: object
      required: [file]
      properties:
        file: {type: array, items: {type: string, format: binary}, description: The field may have any name.}
    Notes:
      description: What the reader skipped, such as a title or totals, or that it read only a window.
      type: array
      items: {type: string}

    MethodName:
      type: string
      enum: [siamese, terrace, lozenge, knight, diagonal, lux, strachey, pandiagonal, most_perfect, bordered, matlab,
             random, franklin, bimagic]
    Promise: {type: string, enum: [associative, pandiagonal, most_perfect, bordered]}
    Method:
      type: object
      required: [name, orders, promises, summary]
      properties:
        name: {$ref: "#/components/schemas/MethodName"}
        orders: {type: string, description: "The orders that it fits, in words."}
        promises:
          description: The flags of a verdict that its squares have, beyond normal and magic.
          type: array
          items: {$ref: "#/components/schemas/Promise"}
        summary: {type: string}
    MethodList:
      type: object
      required: [methods]
      properties:
        methods: {type: array, items: {$ref: "#/components/schemas/Method"}}
    BuiltSquare:
      type: object
      required: [order, method, magic_constant, square]
      properties:
        order: {type: integer}
        method: {$ref: "#/components/schemas/MethodName"}
        magic_constant: {$ref: "#/components/schemas/ExactNumber"}
        notes: {type: array, items: {type: string}, description: "With `sum`. Says so if it is too small for different positive whole numbers."}
        window: {$ref: "#/components/schemas/Window"}
        explanation: {type: array, items: {$ref: "#/components/schemas/Step"}}
        square: {$ref: "#/components/schemas/Grid"}
    Window:
      description: The part of the square that `square` holds.
      type: object
      required: [row, col, height, width]
      properties:
        row: {type: integer}
        col: {type: integer}
        height: {type: integer}
        width: {type: integer}
    Step:
      type: object
      required: [text, grids]
      properties:
        text: {type: string}
        grids: {type: array, items: {$ref: "#/components/schemas/Figure"}}
    Figure:
      type: object
      required: [title, cells]
      properties:
        title: {type: string}
        cells:
          description: Rows of short labels, with null for an empty cell.
          type: array
          items: {type: array, items: {type: [string, "null"]}}
        regions: {type: array, items: {$ref: "#/components/schemas/Region"}, description: Blocks of cells to outline.}
    Region:
      type: object
      required: [row, col, height, width, label]
      properties:
        row: {type: integer}
        col: {type: integer}
        height: {type: integer}
        width: {type: integer}
        label: {type: [string, "null"]}

    Classification:
      description: The strongest that holds. It is a label, so scripts should test the flags.
      type: string
      enum: [pandiagonal, magic, semi_magic, not_magic]
    SharedSum:
      description: The sum that all rows and columns share, or null.
      oneOf: [{$ref: "#/components/schemas/ExactNumber"}, {type: "null"}]
    Verdict:
      type: object
      required:
        [name, correct, faults, order, classification, magic_constant, magic, semi_magic, normal, distinct,
         pandiagonal, associative, most_perfect, bordered, multimagic_degree, violations, violation_count,
         duplicates, missing, fix, order4, progression, traits, notes]
      properties:
        name: {$ref: "#/components/schemas/EntryName"}
        correct: {type: boolean, description: Whether `faults` is empty.}
        faults: {type: array, items: {$ref: "#/components/schemas/Fault"}, description: Each kind at most once.}
        order: {type: integer}
        classification: {$ref: "#/components/schemas/Classification"}
        magic_constant: {$ref: "#/components/schemas/SharedSum"}
        magic: {type: boolean, description: "All rows, columns and both diagonals have one sum."}
        semi_magic: {type: boolean, description: All rows and columns have one sum.}
        normal: {type: boolean, description: The cells are exactly 1..n².}
        distinct: {type: boolean, description: No value repeats.}
        pandiagonal: {type: boolean, description: "Magic, and so is every broken diagonal."}
        associative: {type: boolean, description: "Magic, and all cells opposite through the centre have one sum."}
        most_perfect:
          description: Magic, n = 4k, all 2×2 blocks have one sum, and so have all cells n/2 apart along a diagonal.
          type: boolean
        bordered: {type: boolean, description: "Magic, n ≥ 3, and magic still as each outer ring is peeled off."}
        multimagic_degree:
          description: The largest d ≤ 8 for which the powers 1..d are all magic. Null above order 1,024.
          type: [integer, "null"]
        violations: {type: array, items: {$ref: "#/components/schemas/Violation"}, description: The first 100.}
        violation_count: {type: integer}
        duplicates:
          description: The 100 smallest values that repeat.
          type: array
          items: {$ref: "#/components/schemas/ExactNumber"}
        missing:
          description: The 100 smallest of 1..n² that are absent; null unless every cell is among 1..n².
          type: [array, "null"]
          items: {$ref: "#/components/schemas/BigInteger"}
        fix:
          description: One changed cell, else two exchanged, that would make it magic; else null.
          type: [array, "null"]
          items: {$ref: "#/components/schemas/Change"}
        order4:
          description: For a normal square of order 4 that is at least semi-magic; else null.
          oneOf: [{$ref: "#/components/schemas/Order4Identity"}, {type: "null"}]
        progression:
          description: If n ≥ 2 and the sorted cells step evenly by more than 0; else null.
          oneOf: [{$ref: "#/components/schemas/Progression"}, {type: "null"}]
        traits:
          description: |
            Those that hold of `franklin`, `gnomon`, `multiplicative`, `antimagic`, `heterosquare`,
            `latin` and `prime`, in that order. The list may grow. Null above order 64.
          type: [array, "null"]
          items: {type: string}
        notes: {$ref: "#/components/schemas/Notes"}
        sums: {$ref: "#/components/schemas/Sums"}
    FaultKind:
      description: |
        The square has the wrong `order`, and then no other fault is given; changed a `clue`; does not use
        the `numbers` asked for, or repeats one; is not `magic`; is magic, but with another `constant`; or
        is magic, but lacks what `require` asks.
      type: string
      enum: [order, clue, numbers, magic, constant, require]
    Fault:
      type: object
      required: [kind, text]
      properties:
        kind: {$ref: "#/components/schemas/FaultKind"}
        text: {type: string, description: "A sentence for a pupil, which names the cell, line or number."}
    UnmarkedEntry:
      type: object
      required: [name, correct, problem, notes]
      properties:
        name: {$ref: "#/components/schemas/EntryName"}
        correct: {type: boolean, description: Always false.}
        problem: {$ref: "#/components/schemas/EntryProblem"}
        notes: {$ref: "#/components/schemas/Notes"}
    Summary:
      type: object
      required: [total, correct, unreadable]
      properties:
        total: {type: integer}
        correct: {type: integer}
        unreadable: {type: integer, description: The entries that have a `problem`.}
    Verdicts:
      type: object
      required: [summary, results]
      properties:
        summary: {$ref: "#/components/schemas/Summary"}
        results:
          type: array
          items:
            oneOf: [{$ref: "#/components/schemas/Verdict"}, {$ref: "#/components/schemas/UnmarkedEntry"}]
    Progression:
      type: object
      required: [start, step]
      properties:
        start: {$ref: "#/components/schemas/ExactNumber"}
        step: {$ref: "#/components/schemas/ExactNumber"}
    LineKind: {type: string, enum: [row, column, diagonal, anti_diagonal]}
    Violation:
      description: |
        A line that misses `expected`: the normal constant for a normal square, else the commonest
        sum among the rows and columns (the smallest, in a tie).
      type: object
      required: [line, index, sum, expected]
      properties:
        line: {$ref: "#/components/schemas/LineKind"}
        index: {type: [integer, "null"]}
        sum: {$ref: "#/components/schemas/ExactNumber"}
        expected: {$ref: "#/components/schemas/ExactNumber"}
    Change:
      type: object
      required: [row, col, old, new]
      properties:
        row: {type: integer}
        col: {type: integer}
        old: {$ref: "#/components/schemas/ExactNumber"}
        new: {$ref: "#/components/schemas/ExactNumber"}
    Sums:
      type: object
      required: [rows, columns, diagonal, anti_diagonal]
      properties:
        rows: {$ref: "#/components/schemas/Cells"}
        columns: {$ref: "#/components/schemas/Cells"}
        diagonal: {$ref: "#/components/schemas/ExactNumber"}
        anti_diagonal: {$ref: "#/components/schemas/ExactNumber"}
    TransformedSquare:
      type: object
      required: [order, magic, classification, magic_constant, notes, square]
      properties:
        order: {type: integer}
        magic: {type: boolean}
        classification: {$ref: "#/components/schemas/Classification"}
        magic_constant: {$ref: "#/components/schemas/SharedSum"}
        notes: {$ref: "#/components/schemas/Notes"}
        square: {$ref: "#/components/schemas/Grid"}

    Order4Kind: {type: string, enum: [magic, semi_magic]}
    DudeneyType: {type: string, enum: [I, II, III, IV, V, VI, VII, VIII, IX, X, XI, XII]}
    Pattern:
      description: Four rows, in which equal letters mark the cells that sum to 17.
      type: string
      pattern: "^[a-z]{4}(/[a-z]{4}){3}$"
    Order4Identity:
      description: The type and the index are null unless the square is magic.
      type: object
      required: [pattern, dudeney_type, frenicle_index]
      properties:
        pattern: {$ref: "#/components/schemas/Pattern"}
        dudeney_type: &type_or_null
          oneOf: [{$ref: "#/components/schemas/DudeneyType"}, {type: "null"}]
        frenicle_index: {type: [integer, "null"], description: "Its rank among the 880, from 1."}
    CatalogEntry:
      type: object
      required: [square, pattern, dudeney_type, frenicle_index]
      properties:
        square: {$ref: "#/components/schemas/IntegerGrid"}
        pattern: {$ref: "#/components/schemas/Pattern"}
        dudeney_type: *type_or_null
        frenicle_index: {type: [integer, "null"]}
    Catalog:
      type: object
      required: [total, squares]
      properties:
        total: {type: integer, description: "How many pass the filters, on all pages."}
        squares: {type: array, items: {$ref: "#/components/schemas/CatalogEntry"}}
    PatternCount:
      type: object
      required: [pattern, dudeney_type, count, example]
      properties:
        pattern: {$ref: "#/components/schemas/Pattern"}
        dudeney_type: *type_or_null
        count: {type: integer}
        example: {$ref: "#/components/schemas/IntegerGrid"}
    PatternList:
      type: object
      required: [patterns]
      properties:
        patterns: {type: array, items: {$ref: "#/components/schemas/PatternCount"}}

    Numbers:
      description: 1..n², distinct positive integers, any integers, any rational numbers, or distinct primes.
      type: string
      enum: [normal, distinct, any, fractions, primes]
    LineOperation:
      type: string
      enum: [sum, product]
    NumbersUsed:
      description: One of `Numbers`, `given` after `start`, `step` or `values`, or `pool`.
      type: string
      enum: [normal, distinct, any, fractions, primes, given, pool]
    CompletionStatus:
      description: "`impossible` is proved, and comes with a reason. `unknown` means that the search gave up."
      type: string
      enum: [solved, impossible, unknown]
    Completion:
      type: object
      required: [order, numbers, status, square, solutions, exhaustive, reason, notes]
      properties:
        order: {type: integer}
        numbers: {$ref: "#/components/schemas/NumbersUsed"}
        status: {$ref: "#/components/schemas/CompletionStatus"}
        square:
          description: The first solution, or null.
          oneOf: [{$ref: "#/components/schemas/Grid"}, {type: "null"}]
        solutions: {type: array, items: {$ref: "#/components/schemas/Grid"}}
        exhaustive: {type: boolean, description: "It is proved that there are no other solutions or, with `count`, that the count is exact."}
        count: {type: integer, description: "With `count=true`, the solutions found. Turned and mirrored squares count separately."}
        reason: {type: [string, "null"]}
        fallbacks: {type: array, items: {$ref: "#/components/schemas/Fallback"}, description: The kinds of numbers that the default passed over.}
        explanation: {type: array, items: {$ref: "#/components/schemas/WorkingStep"}, description: "Its fills, in order, turn the question into `square`."}
        notes: {$ref: "#/components/schemas/Notes"}
    Fallback:
      type: object
      required: [numbers, reason]
      properties:
        numbers: {$ref: "#/components/schemas/Numbers"}
        reason: {type: string}
    WorkingStep:
      type: object
      required: [text, rule, fill]
      properties:
        text: {type: string}
        rule:
          description: |
            The simplest that applies of `sum` or `product` (the constant is found), `line` (a line's last
            blank), `centre` and `corner` (order 3), `equations` (several lines together), `numbers`
            (only one unused number fits) and `search` (a choice that no rule forces). The list may grow.
          type: string
        fill:
          oneOf: [{$ref: "#/components/schemas/Fill"}, {type: "null"}]
    Fill:
      type: object
      required: [row, col, value]
      properties:
        row: {type: integer}
        col: {type: integer}
        value: {$ref: "#/components/schemas/ExactNumber"}
    Measure:
      type: string
      enum: [cells, total]
      default: cells
    NearestSquare:
      type: object
      required: [square, distance, changes, notes]
      properties:
        square: {$ref: "#/components/schemas/Grid"}
        distance: {$ref: "#/components/schemas/ExactNumber"}
        changes: {type: array, items: {$ref: "#/components/schemas/Change"}}
        notes: {$ref: "#/components/schemas/Notes"}
    Difficulty:
      description: |
        `easy` can be solved by finding a line with one blank, again and again. `hard` cannot, and it
        would have several solutions without any one of its clues.
      type: string
      enum: [easy, hard]
    Puzzle:
      type: object
      required: [order, difficulty, magic_constant, square, solution]
      properties:
        order: {type: integer}
        difficulty: {$ref: "#/components/schemas/Difficulty"}
        magic_constant: {$ref: "#/components/schemas/BigInteger"}
        square: {$ref: "#/components/schemas/PartialGrid"}
        solution: {$ref: "#/components/schemas/Grid"}
    NumberOrRange:
      description: A number, or a range of whole numbers such as `-5:20` from which each puzzle draws.
      oneOf:
        - type: integer
        - {type: string, pattern: "^-?[0-9]+([./][0-9]+|:-?[0-9]+)?$"}
    WorksheetPuzzle:
      type: object
      required: [order, difficulty, start, step, magic_constant, square, solution]
      properties:
        order: {type: integer}
        difficulty: {$ref: "#/components/schemas/Difficulty"}
        start: {$ref: "#/components/schemas/ExactNumber"}
        step: {$ref: "#/components/schemas/ExactNumber"}
        magic_constant: {$ref: "#/components/schemas/ExactNumber"}
        square: {$ref: "#/components/schemas/PartialGrid"}
        solution: {$ref: "#/components/schemas/Grid"}
    Worksheet:
      type: object
      required: [puzzles, notes]
      properties:
        notes: {type: array, items: {type: string}, description: Says so if a quarter or more of the puzzles repeat an answer.}
        puzzles: {type: array, items: {$ref: "#/components/schemas/WorksheetPuzzle"}}

    Piles:
      type: object
      required: [a, b]
      properties:
        a: {$ref: "#/components/schemas/BigInteger"}
        b: {$ref: "#/components/schemas/BigInteger"}
    Direction:
      description: The queen's. `left` takes from a, and `down` from b.
      type: string
      enum: [left, down, diagonal]
    Outcome: {type: string, enum: [win, loss], description: For the player to move.}
    Move:
      description: Its remoteness is that of `to`.
      type: object
      required: [take, to, direction, remoteness]
      properties:
        take: {$ref: "#/components/schemas/Piles"}
        to: {$ref: "#/components/schemas/Piles"}
        direction: {$ref: "#/components/schemas/Direction"}
        remoteness: {$ref: "#/components/schemas/BigInteger"}
    Analysis:
      description: Remoteness counts the turns left, when the winner hurries and the loser stalls.
      type: object
      required: [position, misere, outcome, remoteness, game_over, best_move, winning_moves]
      properties:
        position: {$ref: "#/components/schemas/Piles"}
        misere: {type: boolean}
        outcome: {$ref: "#/components/schemas/Outcome"}
        remoteness: {$ref: "#/components/schemas/BigInteger"}
        game_over: {type: boolean}
        best_move:
          description: The first winning move, else one that holds out longest. Null only at (0, 0).
          oneOf: [{$ref: "#/components/schemas/Move"}, {type: "null"}]
        winning_moves:
          description: Each once, by `remoteness`, then `to.a`, then `to.b`.
          type: array
          items: {$ref: "#/components/schemas/Move"}
        explanation: {$ref: "#/components/schemas/Explanation"}
    Explanation:
      description: All of it is true of the rule in play. `pair` is the losing pair with this position's difference.
      type: object
      required: [summary, pair, a, b]
      properties:
        summary: {type: string}
        pair: {$ref: "#/components/schemas/Pair"}
        a: {$ref: "#/components/schemas/PileFacts"}
        b: {$ref: "#/components/schemas/PileFacts"}
    WythoffKind: {type: string, enum: [lower, upper]}
    Zeckendorf:
      description: The digits of a sum of non-adjacent Fibonacci numbers. The last digit counts 1.
      type: string
      pattern: "^[01]+$"
    PileFacts:
      description: |
        `kind` is null for a pile that is its own partner: 0, or in misère play 2. `array` is null for
        0, and in misère play also for 1 and 2, whose partners the Wythoff array does not show.
      type: object
      required: [zeckendorf, kind, partner, array]
      properties:
        zeckendorf: {$ref: "#/components/schemas/Zeckendorf"}
        kind:
          oneOf: [{$ref: "#/components/schemas/WythoffKind"}, {type: "null"}]
        partner: {$ref: "#/components/schemas/BigInteger"}
        array:
          oneOf: [{$ref: "#/components/schemas/ArrayPlace"}, {type: "null"}]
    ArrayPlace:
      description: A place in the Wythoff array, whose rows and columns count from 1.
      type: object
      required: [row, col]
      properties:
        row: {$ref: "#/components/schemas/BigInteger"}
        col: {type: integer}
    Line:
      type: object
      required: [moves, complete]
      properties:
        moves: {type: array, items: {$ref: "#/components/schemas/Move"}}
        complete: {type: boolean, description: The moves reach the end of the game.}
    Grade:
      description: |
        `best` wins soonest, or in a lost position holds out longest. An `inaccuracy` wins more
        slowly or loses sooner. A `blunder` turns a win into a loss.
      type: string
      enum: [best, inaccuracy, blunder]
    ChosenMove:
      description: Both are null at (0, 0).
      type: object
      required: [move, grade]
      properties:
        move:
          oneOf: [{$ref: "#/components/schemas/Move"}, {type: "null"}]
        grade:
          oneOf: [{$ref: "#/components/schemas/Grade"}, {type: "null"}]
    Hint:
      type: object
      required: [text, direction, move]
      properties:
        text: {type: string}
        direction:
          oneOf: [{$ref: "#/components/schemas/Direction"}, {type: "null"}]
        move:
          oneOf: [{$ref: "#/components/schemas/Move"}, {type: "null"}]
    Hints:
      type: object
      required: [hints]
      properties:
        hints: {type: array, items: {$ref: "#/components/schemas/Hint"}}
    WinningPuzzle:
      type: object
      required: [position, moves, solution]
      properties:
        position: {$ref: "#/components/schemas/Piles"}
        moves: {$ref: "#/components/schemas/BigInteger"}
        solution: {$ref: "#/components/schemas/Move"}
    Player: {type: string, enum: [first, second]}
    ReviewedMove:
      type: object
      required: [player, move, grade, best_move]
      properties:
        player: {$ref: "#/components/schemas/Player"}
        move: {$ref: "#/components/schemas/Move"}
        grade: {$ref: "#/components/schemas/Grade"}
        best_move: {$ref: "#/components/schemas/Move"}
    Review:
      type: object
      required: [moves, game_over, winner, notes]
      properties:
        moves: {type: array, items: {$ref: "#/components/schemas/ReviewedMove"}}
        game_over: {type: boolean}
        winner:
          description: Null until the game is over.
          oneOf: [{$ref: "#/components/schemas/Player"}, {type: "null"}]
        notes: {$ref: "#/components/schemas/Notes"}
    SumMove:
      type: object
      required: [index, take, to, direction]
      properties:
        index: {type: integer, description: The game in which to move.}
        take: {$ref: "#/components/schemas/Piles"}
        to: {$ref: "#/components/schemas/Piles"}
        direction: {$ref: "#/components/schemas/Direction"}
    SumAnalysis:
      type: object
      required: [outcome, grundy, values, game_over, best_move, winning_moves, notes]
      properties:
        outcome: {$ref: "#/components/schemas/Outcome"}
        grundy: {type: integer, description: The XOR of `values`. The sum is lost when it is 0.}
        values: {type: array, items: {type: integer}, description: Each game's Grundy value.}
        game_over: {type: boolean}
        best_move:
          description: The first winning move, else one stone from the largest pile. Null when all games are over.
          oneOf: [{$ref: "#/components/schemas/SumMove"}, {type: "null"}]
        winning_moves:
          description: All of them, by `index`, then `to.a`, then `to.b`.
          type: array
          items: {$ref: "#/components/schemas/SumMove"}
        notes: {$ref: "#/components/schemas/Notes"}
    Position:
      type: object
      required: [a, b]
      additionalProperties: false
      properties:
        a: {$ref: "#/components/schemas/Pile"}
        b: {$ref: "#/components/schemas/Pile"}
    Batch:
      description: The bare array is read too, and so is text with a pair on each line.
      type: object
      required: [positions]
      additionalProperties: false
      properties:
        positions:
          type: array
          items:
            oneOf:
              - $ref: "#/components/schemas/Position"
              - {type: array, items: {$ref: "#/components/schemas/Pile"}, minItems: 2, maxItems: 2}
    BatchResults:
      type: object
      required: [results, notes]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/Analysis"}}
        notes: {$ref: "#/components/schemas/Notes"}
    Pair:
      type: object
      required: ["n", a, b]
      properties:
        "n": {$ref: "#/components/schemas/BigInteger"}
        a: {$ref: "#/components/schemas/BigInteger"}
        b: {$ref: "#/components/schemas/BigInteger"}
    PairDigits:
      type: object
      required: [a, b]
      properties:
        a: {$ref: "#/components/schemas/Zeckendorf"}
        b: {$ref: "#/components/schemas/Zeckendorf"}
    ListedPair:
      description: The children of (a, b) are (b − 1, a + b − 1) and (b + 1, a + b + 2), where they are new.
      type: object
      required: ["n", a, b]
      properties:
        "n": {$ref: "#/components/schemas/BigInteger"}
        a: {$ref: "#/components/schemas/BigInteger"}
        b: {$ref: "#/components/schemas/BigInteger"}
        zeckendorf: {$ref: "#/components/schemas/PairDigits"}
        parents: {type: array, items: {$ref: "#/components/schemas/Pair"}}
        children: {type: array, items: {$ref: "#/components/schemas/Pair"}}
    PairList:
      type: object
      required: [pairs]
      properties:
        pairs: {type: array, items: {$ref: "#/components/schemas/ListedPair"}}
    BoardValues: {type: string, enum: [remoteness, grundy]}
    Board:
      description: "`values[i][j]` belongs to the window's i-th a and j-th b."
      type: object
      required: [losing]
      properties:
        losing: {type: array, items: {$ref: "#/components/schemas/Piles"}}
        values: {$ref: "#/components/schemas/IntegerGrid"}
