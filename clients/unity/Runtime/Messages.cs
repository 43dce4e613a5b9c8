// The JSON of `lazzi serve`. [Preserve] keeps Unity's linker from stripping what only JSON fills in.
using System;
using System.Collections.Generic;

namespace Lazzi
{
    sealed class PreserveAttribute : Attribute { }

    public enum EventKind { Verdict, Sentence, Action, Suggest, Done, Ok, Error }

    /// <summary>One event of a stream. Which fields are set depends on its type.</summary>
    [Preserve]
    public sealed class GameEvent
    {
        [Preserve] public EventKind Type;
        [Preserve] public string Id, Npc, Move, Outcome, Text, Source, Emotion, Line, Message;
        [Preserve] public bool Bark, Offered;
        [Preserve] public Roll Roll;
        [Preserve] public List<Change> Changes = new List<Change>();
        [Preserve] public List<string> Barks = new List<string>();
    }

    /// <summary>One of Give, Set, Learn and Emit is set.</summary>
    [Preserve]
    public sealed class Change
    {
        [Preserve] public string Give, From, To, Set, Learn, Emit;
        [Preserve] public long Amount;
        [Preserve] public object Value;
        [Preserve] public Dictionary<string, object> Arguments;
    }

    [Preserve]
    public sealed class Roll
    {
        [Preserve] public long Die, Total;
        [Preserve] public double? Against;
    }

    [Preserve]
    public sealed class Move
    {
        [Preserve] public string Id, Label;
    }

    [Preserve]
    public sealed class State
    {
        [Preserve] public Player Player;
        [Preserve] public Dictionary<string, object> Vars;
        [Preserve] public Dictionary<string, string> Characters;
        [Preserve] public List<JournalEntry> Journal;
        [Preserve] public string Ending, Name, Gender;
    }

    [Preserve]
    public sealed class Player
    {
        [Preserve] public long Gold;
        [Preserve] public List<string> Items;
        [Preserve] public Dictionary<string, Stat> Stats;
    }

    [Preserve]
    public sealed class Stat
    {
        [Preserve] public long Value;
        [Preserve] public long? Max;
    }

    [Preserve]
    public sealed class JournalEntry
    {
        [Preserve] public string Id, Text, By;
    }

    /// <summary>The few fields that the client itself reads from other answers.</summary>
    [Preserve]
    sealed class Answer
    {
        [Preserve] public string Id = null, Url = null, Token = null;
        [Preserve] public List<string> Notices = null;
        [Preserve] public List<Move> Moves = null;
    }

    public sealed class LazziException : Exception
    {
        /// <summary>HTTP's, or 0 if the server could not be reached.</summary>
        public int Status { get; }

        public LazziException(string message, int status) : base(message) => Status = status;
    }
}
