import { wordSet } from "../../platform/lists"

/**
 * A block is written as the first parameter, which is how the extractor passes it. `#Model` has the finders of an
 * Active Record class `R`, whose records are `T`.
 */
export const PRELUDE = `
  Enumerable<T>
    #element: T
    each((T)): Self
    each_with_index((T, ?)): Self
    each_with_object((T, ?))
    reverse_each((T)): Self
    map<U>((T) => U): Array<U>
    collect<U>((T) => U): Array<U>
    filter_map<U>((T) => U): Array<U>
    flat_map((T)): Array<?>
    select((T)): Array<T>
    filter((T)): Array<T>
    reject((T)): Array<T>
    sort((T, T)): Array<T>
    sort_by((T)): Array<T>
    group_by((T)): Hash<?, Array<T>>
    find((T)): T
    detect((T)): T
    min_by((T)): T
    max_by((T)): T
    any?((T))
    all?((T))
    none?((T))
    count((T))
    sum((T))
    inject((?, T))
    reduce((?, T))
    first(): T
    to_a(): Array<T>
  Array<T> extends Enumerable<T>
    #index: T
    last(): T
    pop(): T
    shift(): T
    fetch(): T
    compact(): Self
    reverse(): Self
    uniq((T)): Self
    join(): String
  #Model<T, R> extends Enumerable<T>
    find find_by find_by! find_or_create_by find_or_create_by! find_or_initialize_by create_or_find_by(): T
    first first! last last! take take! sole create create! build(): T
    where not order reorder joins left_joins left_outer_joins includes preload eager_load references(): R
    limit offset distinct all unscoped none or merge lock readonly(): R
    find_each((T))
  Hash<K, V>
    #index: V
    fetch(): V
    delete(): V
    each((K, V)): Self
    each_pair((K, V)): Self
    each_value((V)): Self
    map<U>((K, V) => U): Array<U>
    keys(): Array<K>
    values(): Array<V>
    merge(): Self
  String
    to_s(): String
    strip(): String
    chomp(): String
    downcase(): String
    upcase(): String
    sub(): String
    gsub(): String
    split(): Array<String>
  Object
    tap((Self)): Self
    then<U>((Self) => U): U
    dup(): Self
    clone(): Self
    freeze(): Self
    itself(): Self
    to_s(): String
    inspect(): String
`

/** What every object, class or module answers to. */
export const CORE_METHODS = wordSet(`
  Array Float Hash Integer Rational String __dir__ __method__ __send__ abort alias_method ancestors at_exit attr
  attr_accessor attr_reader attr_writer autoload binding block_given? caller catch class class_eval const_defined?
  const_get const_set define_method define_singleton_method enum_for eql? equal? eval exec exit extend fail fork
  format frozen? gets hash include instance_eval instance_exec instance_method instance_methods instance_of?
  instance_variable_defined? instance_variable_get instance_variable_set is_a? kind_of? lambda load loop method
  method_defined? methods module_eval module_function name nil? object_id open p pp prepend print printf private
  private_class_method private_constant proc protected public public_send puts raise rand remove_method require
  require_relative respond_to? send singleton_class sleep spawn sprintf superclass system throw to_enum trap
  undef_method warn
`)

/** A project that declares one of these reopens it. */
export const CORE_CLASSES = wordSet(`
  Array BasicObject Class Comparable Dir Enumerable Exception FalseClass File Float Hash IO Integer Kernel Module
  NilClass Numeric Object Proc Range Regexp String Struct Symbol Thread Time TrueClass
`)
