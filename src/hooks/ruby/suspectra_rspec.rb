# frozen_string_literal: true

# Writes each RSpec example's outcome and lines to a Suspectra journal. Load it through RUBYOPT, since
# Ruby measures only the files that are loaded after Coverage starts.

require "coverage"

module Suspectra
  # Tests replace these with fakes.
  CLOCK = Process.method(:clock_gettime)
  SLEEP = Kernel.method(:sleep)
  READ = IO.method(:binread)

  # Requiring the json gem would activate a version that the project's Gemfile may not allow.
  module Json
    TOKEN = /"(?:[^"\\]|\\.)*"|[\[\]{}]|[^\s,:\[\]{}"]+/.freeze
    ESCAPES = { "b" => "\b", "f" => "\f", "n" => "\n", "r" => "\r", "t" => "\t" }.freeze
    WORDS = { "null" => nil, "true" => true, "false" => false }.freeze
    # The same paths and lists of lines come up in example after example.
    WRITTEN = Hash.new do |written, value|
      written.clear if written.size > 20_000
      written[value] = Array === value ? value.inspect : write(value)
    end

    # @param text [String]
    # @return [Object]
    def self.parse(text)
      open = [[]]
      text.scan(TOKEN) do |token|
        next open << [] if ["[", "{"].include?(token)

        value = case token[0]
                when "]" then open.pop
                when "}" then open.pop.each_slice(2).to_h
                when '"' then token[1..-2].gsub(/\\(?:u(\h{4})|(.))/) { $1 ? [$1.hex].pack("U") : ESCAPES.fetch($2, $2) }
                else WORDS.fetch(token) { token.to_f }
                end
        open.last << value
      end
      open[0][0]
    end

    # @param value [Hash, Array, String, Symbol, Numeric]
    # @return [String]
    def self.write(value)
      case value
      when Hash then "{#{value.map { |key, item| "#{WRITTEN[key]}:#{write(item)}" }.join(",")}}"
      when Array then Integer === value[0] ? WRITTEN[value] : "[#{value.map { |item| write(item) }.join(",")}]"
      when Numeric then value.to_s
      else "\"#{text(value).gsub(/["\\\x00-\x1f]/) { |character| format("\\u%04x", character.ord) }}\""
      end
    end

    # @param value [#to_s] in any encoding
    # @return [String] valid UTF-8
    def self.text(value)
      String.new(value.to_s, encoding: "UTF-8").scrub
    end
  end

  PLAN = ENV["SUSPECTRA_PLAN"] ? Json.parse(Json.text(READ.call(ENV["SUSPECTRA_PLAN"]))) : {}
  ROOT = File.join(PLAN["root"] || Json.text(Dir.pwd), "")

  class Journal
    # Without a plan, the first process of a run replaces the old journal, and tells the others where it is.
    def self.claim
      ENV["SUSPECTRA_JOURNAL"] ||= "#{ROOT}suspectra-journal.jsonl".tap { |path| File.write(path, "") }
    end

    def initialize
      @file = File.open(PLAN.empty? ? Journal.claim : "#{PLAN["journal"]}/#{Process.pid}.jsonl", "ab")
      @file.sync = true
      write(:journal, suspectra: 1, root: ROOT.chop)
    end

    # @param event [Symbol]
    # @param fields [Hash{Symbol => Object}] of which those that are nil are left out
    def write(event, fields)
      @file.write("#{Json.write({ event: event }.merge(fields.compact))}\n")
    end
  end

  # The lines that ran, and those of them that ran more than once, each as { path => [line] }.
  Lines = Struct.new(:covered, :repeated) do
    # @param other [Lines]
    # @return [Lines]
    def +(other)
      again = repeated.merge(other.repeated) { |_, ours, theirs| ours | theirs }
      all = covered.merge(other.covered) do |path, ours, theirs|
        again[path] = again.fetch(path, []) | (ours & theirs)
        ours | theirs
      end
      Lines.new(all, again)
    end
  end

  # Reads Ruby's counters.
  class Tracer
    FOREIGN = %r{\A(?:vendor|\.bundle)/|(?:\A|/)ruby/\d[^/]*/|_spec\.rb\z}.freeze
    BODY = /\A(?:<main>|<class:|<module:|singleton class)/.freeze
    Source = Struct.new(:path, :lines, :idle)

    # Every reading copies the counters of all measured files, and a file that is compiled here gets none.
    module OwnFilesOnly
      def load_iseq(path)
        compile_file(path) unless Tracer.own?(path)
      rescue SyntaxError
        nil
      end
    end

    # SimpleCov would start Coverage again, and write its reports into the project.
    module IdleSimpleCov
      def start(*); end
      def run_exit_tasks!; end
    end

    def self.start
      Coverage.start(lines: true)
      RubyVM::InstructionSequence.singleton_class.prepend(OwnFilesOnly) if defined?(RubyVM)
    end

    # @param file [String]
    def self.own?(file)
      path = Json.text(File.expand_path(file))
      return false if !path.start_with?(ROOT) || file == __FILE__ || FOREIGN.match?(path[ROOT.size..-1])

      !defined?(Gem) || Gem.path.none? { |gems| gems.start_with?(ROOT) && path.start_with?("#{gems}/") }
    end

    # @param journal [Journal]
    def initialize(journal)
      @journal = journal
      @sources = {}
    end

    # @return [Lines] since the last call
    def take
      ran = Lines.new({}, {})
      Coverage.result(stop: false, clear: true).each do |file, measured|
        counts = measured[:lines]
        source = @sources.fetch(file) { @sources[file] = describe(file, counts = counts.dup) }
        next if !source || counts == source.idle

        add(ran, source, counts)
      end
      ran
    end

    # Notes all that has run so far as loading.
    def finish_loading
      @journal.write(:loaded, covered: take.covered)
      @loads_late = true
    end

    private

    # Most of the hook's time goes here, and a loop is faster than a block.
    def add(ran, source, counts)
      lines = source.lines
      covered = ran.covered[source.path] = []
      repeated = []
      index = -1
      while (line = lines[index += 1])
        next if (count = counts[line - 1]) == 0

        covered << line
        repeated << line unless count == 1
      end
      ran.repeated[source.path] = repeated unless repeated.empty?
    end

    # @param counts [Array<Integer, nil>] from which a late file's loading is taken off
    def describe(file, counts)
      return unless Tracer.own?(file)

      path = Json.text(File.expand_path(file))[ROOT.size..-1]
      lines = counts.each_index.select { |index| counts[index] }.map(&:succ)
      @journal.write(:file, path: path, lines: lines, source: (READ.call(file) if PLAN.empty?))
      discount_loading(file, path, counts) if @loads_late && defined?(RubyVM)
      Source.new(path, lines, counts.map { |count| count && 0 })
    rescue SystemCallError, SyntaxError
      nil # A test wrote the file, and has removed it.
    end

    # An autoloaded file's definitions would otherwise count for the one test that happened to need it first.
    def discount_loading(file, path, counts)
      lines = body_lines(RubyVM::InstructionSequence.compile_file(file)).uniq
      lines.select! { |line| counts[line - 1]&.positive? }
      lines.each { |line| counts[line - 1] -= 1 }
      @journal.write(:loaded, covered: { path => lines })
    end

    def body_lines(code)
      lines = code.trace_points.select { |_, event| event == :line }.map(&:first)
      code.each_child { |child| lines.concat(body_lines(child)) if BODY.match?(child.label) }
      lines
    end
  end

  # Which examples the plan asks for. An example is known by the id that starts its name.
  class Selection
    ID = /\A(.*?)\[[\d:]+\]/.freeze
    LONGEST_DESCRIPTION = 200

    def initialize
      @done, @only = PLAN.values_at("done", "only").map { |names| names&.to_h { |name| [name[ID], name] } }
      @files = @only&.keys&.compact&.map { |id| id[ID, 1] }
      @parts = PLAN.fetch("parts", []).reject { |_, parts| parts == 1 }
      @paths = Hash.new { |paths, file| paths[file] = Suspectra.relative(file) }
    end

    # @param path [String] a spec file, from the root
    def loads?(path)
      !PLAN.fetch("fatal", []).include?(path) && (!@files || @files.include?(path))
    end

    # @return [String] the same in every run, though a description may show an address or the time
    def name(example)
      id = "#{@paths[example.metadata[:rerun_file_path]]}[#{example.metadata[:scoped_id]}]"
      description = Json.text(example.full_description[0, LONGEST_DESCRIPTION]).gsub(/:0x\h*/, "").strip
      @only&.[](id) || @done&.[](id) || "#{id} #{description}"
    end

    # By a hash, so that a file which is left out after a crash moves no other example.
    def in_part?(name)
      return true if @parts.empty?

      hash = name[ID].each_byte.reduce(0) { |sum, byte| (sum * 31 + byte) % 1_000_003 }
      @parts.all? do |part, parts|
        hash, place = hash.divmod(parts.to_i)
        place + 1 == part
      end
    end

    def runs?(name)
      @only ? @only.key?(name[ID]) : in_part?(name) && !@done&.key?(name[ID])
    end
  end

  # Listens to RSpec's reporter.
  class Recorder
    OUTCOMES = { passed: :passed, failed: :failed, pending: :skipped }.freeze

    def initialize
      @journal = Journal.new
      @tracer = Tracer.new(@journal)
      @selection = Selection.new
      @names = {}.compare_by_identity
      @set_ups = {}.compare_by_identity
      @lock = Mutex.new
      @process = Process.pid
      at_exit { cut_short(:crash, $!&.backtrace) if Process.pid == @process }
    end

    # False in a run that an example makes itself, and in a fork.
    def in_charge?
      !@running && Process.pid == @process
    end

    # Yields unless the plan leaves the file out.
    def load_spec(file, &load)
      inside(file, &load) if @selection.loads?(Suspectra.relative(file))
    end

    # Yields, and has the file blamed if the process ends meanwhile.
    def inside(file)
      @journal.write(:enter, path: @file = Suspectra.relative(file))
      yield.tap do
        @journal.write(:leave, path: @file)
        @file = nil
      end
    end

    # @param where [String] RSpec's words for what it was doing
    def broken(error, where)
      @journal.write(:broken, path: @file || where[/`(.+)`/, 1] || where[/loading (.+)\./, 1] || where, message: trace(error))
    end

    # @param groups [Array<Class>] the top-level example groups, which lose the examples that are not to run
    def begin_suite(groups)
      lists = groups.flat_map(&:descendants).map(&:filtered_examples)
      lists.flatten.each { |example| @names[example] = @selection.name(example) }
      @journal.write(:suite, tests: @names.values.sort)
      @journal.write(:planned, tests: @names.values.select { |name| @selection.in_part?(name) })
      lists.each { |examples| examples.select! { |example| @selection.runs?(@names[example]) } }
      @tracer.finish_loading
      RSpec.configuration.reporter.register_listener(self, :example_started, :example_finished)
      Thread.new { watch } if PLAN["timeout"]
    end

    # Yields to a hook whose lines count for all examples of a group, or of the `:suite`.
    def set_up(owner)
      @deadline = now + PLAN["timeout"] + PLAN["set_up_allowance"] if @file && PLAN["timeout"]
      yield
    ensure
      @deadline = nil
      @set_ups[owner] = [@set_ups[owner], @tracer.take].compact.reduce(:+)
    end

    # Yields to a hook whose lines count for no example.
    def tear_down(&hooks)
      set_up(nil, &hooks)
    end

    def example_started(notification)
      return unless in_charge? && @names.key?(notification.example)

      @journal.write(:start, test: @names[notification.example])
      @started = now
      @deadline = PLAN["timeout"] && @started + PLAN["timeout"]
      @running = notification.example
    end

    def example_finished(notification)
      return unless notification.example.equal?(@running) && Process.pid == @process

      @lock.synchronize do
        lines = @tracer.take
        result = @running.execution_result
        next finish(lines, outcome: OUTCOMES[result.status]) unless result.status == :failed

        errors = result.exception.respond_to?(:all_exceptions) ? result.exception.all_exceptions : [result.exception]
        finish(lines, outcome: :failed, message: message(errors[0]), trace: errors.map { |error| trace(error) }.join("\n"))
        # Describing an error can run the project's code.
        @tracer.take
      end
    end

    private

    def now
      CLOCK.call(Process::CLOCK_MONOTONIC)
    end

    # Ends the process when an example hangs, after saving the lines that it ran.
    def watch
      loop do
        SLEEP.call(0.1)
        @lock.synchronize do
          next unless @deadline && now > @deadline

          cut_short(:timeout, Thread.main.backtrace)
          exit!(1)
        end
      end
    end

    def cut_short(why, backtrace)
      finish(@tracer.take, outcome: :failed, cut_short: why, trace: frames(backtrace).join("\n")) if @running
    end

    def finish(lines, fields)
      lines = @set_ups.values_at(:suite, *@running.example_group.parent_groups).compact.reduce(lines, :+)
      @journal.write(:end, { test: @names[@running], runtime: now - @started }.merge(fields, lines.to_h))
      @running = @deadline = nil
    end

    def message(error)
      text = Json.text(error.message).strip
      error.class.name.to_s.start_with?("RSpec::") ? text : "#{error.class}: #{text}"
    end

    def trace(error)
      [error, error.cause].compact.flat_map { |each| [message(each), *frames(each.backtrace)] }.join("\n")
    end

    def frames(backtrace)
      lines = RSpec.configuration.backtrace_formatter.format_backtrace((backtrace || []).grep_v(/\A#{Regexp.escape(__FILE__)}/))
      lines.map { |line| Json.text(line) }
    end
  end

  # What RSpec has no listener for. Each module is prepended to the class of the same name.
  module Patches
    module Runner
      def run(*)
        Suspectra.attach
        super
      end

      def run_specs(groups)
        return super unless Suspectra.recorder

        Suspectra.recorder.begin_suite(groups)
        RSpec.configuration.force(fail_fast: false) if Suspectra.overrides?("--fail-fast", "--next-failure", "-n")
        super
      end

      def persist_example_statuses
        super unless Suspectra.overrides?
      end
    end

    module Configuration
      # RSpec runs nothing once a file has failed to load.
      def load_file_handling_errors(how, file)
        return super unless how == :load && Suspectra.recorder

        Suspectra.recorder.load_spec(file) { super }
        RSpec.world.wants_to_quit = false
      end
    end

    module Reporter
      def notify_non_example_exception(error, where)
        Suspectra.recorder&.broken(error, where)
        super
      end
    end

    module Loader
      def open_stream(target)
        is_path = target.is_a?(String) || target.respond_to?(:mkpath)
        is_path && Suspectra.overrides?(target.to_s, "--out=#{target}") ? File.open(File::NULL, "w") : super
      end
    end

    module ExampleGroup
      def run(*)
        Suspectra.recorder && top_level? ? Suspectra.recorder.inside(metadata[:rerun_file_path]) { super } : super
      end
    end

    # No example is running only for `before(:suite)`, and for `before(:context)`, whose target is of the group's class.
    module BeforeHook
      def run(target)
        owner = RSpec::Core::SuiteHookContext === target ? :suite : target.class
        Suspectra.recorder ? Suspectra.recorder.set_up(owner) { super } : super
      end
    end

    module AfterContextHook
      def run(_)
        Suspectra.recorder ? Suspectra.recorder.tear_down { super } : super
      end
    end
  end

  class << self
    # Waits for RSpec, which may never come: this file is also loaded into Bundler and Rake.
    def start
      Journal.claim if PLAN.empty?
      Tracer.start
      name = Module.instance_method(:name)
      TracePoint.trace(:class) do |opened|
        case name.bind(opened.self).call
        when "RSpec::Core::Runner" then opened.self.prepend(Patches::Runner)
        when "SimpleCov" then opened.self.singleton_class.prepend(Tracer::IdleSimpleCov)
        end
      end
    end

    def attach
      return if @recorder

      # What the examples start is no part of the suite, even if it is RSpec.
      ENV["SUSPECTRA_IN_RSPEC"] = "1"
      Bundler::ORIGINAL_ENV["SUSPECTRA_IN_RSPEC"] = "1" if defined?(Bundler::ORIGINAL_ENV)
      @arguments = ARGV.dup
      @recorder = Recorder.new
      RSpec::Core::Configuration.prepend(Patches::Configuration)
      RSpec::Core::Reporter.prepend(Patches::Reporter)
      RSpec::Core::Formatters::Loader.prepend(Patches::Loader)
      RSpec::Core::Hooks::BeforeHook.prepend(Patches::BeforeHook)
      RSpec::Core::Hooks::AfterContextHook.prepend(Patches::AfterContextHook)
      RSpec::Core::ExampleGroup.singleton_class.prepend(Patches::ExampleGroup)
    end

    # @return [Recorder, nil]
    def recorder
      @recorder if @recorder&.in_charge?
    end

    # Whether to turn off a setting: `suspectra run` does, unless the command itself has one of these words.
    def overrides?(*words)
      recorder && !PLAN.empty? && @arguments.none? { |given| words.include?(given) || words.include?(given.split("=")[0]) }
    end

    # @return [String] a file's path from the root
    def relative(file)
      Json.text(File.expand_path(file)).delete_prefix(ROOT)
    end
  end

  start unless ENV["SUSPECTRA_IN_RSPEC"]
end
